configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

file(GLOB programs CONFIGURE_DEPENDS "*/CMakeLists.txt" "Legalize/*/CMakeLists.txt")
foreach(program IN LISTS programs)
  get_filename_component(folder "${program}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
