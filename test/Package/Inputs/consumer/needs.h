// Compiles only with the options and the definition that CMakeLists.txt gives.

#if !defined(HAS_PRODUCT) || __cplusplus < 202002L
#error "an option is missing"
#endif
