"""Draws ratios as an SVG bar chart."""

from html import escape

COLOURS = ("#1f6fb2", "#e08a1e")
LEFT, TOP, PLOT_WIDTH, BAR, GAP = 150, 44, 460, 13, 10


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def draw(rows: dict[str, dict[str, float]], series: tuple[str, str]) -> str:
    """A pair of bars for each row, and a line at 1."""
    scale = PLOT_WIDTH / max(1, *(row.get(name, 0) for row in rows.values() for name in series))
    width, height = LEFT + PLOT_WIDTH + 50, TOP + len(rows) * (2 * BAR + GAP)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
        'font-size="12"><rect width="100%" height="100%" fill="white"/>',
        text(LEFT, 16, "Run time over native; shorter is better"),
        f'<path d="M{LEFT + scale:.0f} {TOP - 6}V{height}" stroke="#888" stroke-dasharray="3"/>',
        text(LEFT + scale, TOP - 10, "native", "middle"),
    ]
    parts += [text(width - 170 + 90 * at, 16, f"■ {name}", colour=COLOURS[at]) for at, name in enumerate(series)]
    for number, (label, row) in enumerate(rows.items()):
        top = TOP + number * (2 * BAR + GAP)
        parts.append(text(LEFT - 8, top + BAR + 4, label, "end"))
        for at, name in enumerate(series):
            if name in row:
                y, length = top + at * BAR, row[name] * scale
                parts.append(f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="{BAR - 1}" fill="{COLOURS[at]}"/>')
                parts.append(text(LEFT + length + 4, y + BAR - 3, f"{row[name]:.2f}"))
    return "\n".join([*parts, "</svg>\n"])
