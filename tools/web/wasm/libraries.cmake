# The libraries, for a browser. Nobody packages them for WebAssembly, so they are built from the sources that
# tools/playground has unpacked.
cmake_minimum_required(VERSION 3.19)
set(MARKVM_LIBRARY_SOURCES "" CACHE PATH "The folder that holds the sources of zlib, utf8proc and json-c")
set(sources ${MARKVM_LIBRARY_SOURCES})
if(NOT EXISTS ${sources}/zlib/zlib.h)
  message(FATAL_ERROR "MARKVM_LIBRARY_SOURCES does not name the libraries' sources; tools/playground sets it")
endif()

# emcc is a script around Clang, and takes longer to start than most files take to compile. So it is asked only once.
set(ask COMMAND_ERROR_IS_FATAL ANY OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config LLVM_ROOT OUTPUT_VARIABLE llvm ${ask})
execute_process(COMMAND ${CMAKE_C_COMPILER} -pthread -sSUPPORT_LONGJMP=wasm --cflags OUTPUT_VARIABLE flags ${ask})
string(REPLACE <CMAKE_C_COMPILER> "\"${llvm}/clang\" ${flags} -mtail-call" CMAKE_C_COMPILE_OBJECT "${CMAKE_C_COMPILE_OBJECT}")
add_library(Threads::Threads INTERFACE IMPORTED)

# json-c's own CMake takes a minute to find out these few facts.
set(made ${PROJECT_BINARY_DIR}/json-c)
set(JSON_C_HAVE_INTTYPES_H 1)
set(JSON_H_JSON_PATCH "")
set(JSON_H_JSON_POINTER "")
configure_file(${sources}/json-c/cmake/json_config.h.in ${made}/json_config.h)
configure_file(${sources}/json-c/json.h.cmakein ${made}/json.h @ONLY)
set(json_c_facts STDC_HEADERS SIZEOF_INT=4 SIZEOF_LONG=4 SIZEOF_SIZE_T=4 SIZEOF_SSIZE_T=4 SIZEOF_INT64_T=8
    SIZEOF_LONG_LONG=8)
foreach(fact STDARG_H STDINT_H STDLIB_H STRINGS_H LIMITS_H UNISTD_H FCNTL_H SYS_STAT_H SYS_TYPES_H SNPRINTF VSNPRINTF
        VASPRINTF STRDUP STRCASECMP STRNCASECMP STRTOLL STRTOULL DECL_ISNAN DECL_ISINF DECL_NAN DECL_INFINITY)
  list(APPEND json_c_facts HAVE_${fact})
endforeach()
file(CONFIGURE OUTPUT ${made}/config.h CONTENT "")

set(zlib_files adler32 crc32 deflate inffast inflate inftrees trees uncompr zutil contrib/minizip/ioapi contrib/minizip/unzip)
set(json_c_files arraylist debug json_object json_tokener json_util linkhash printbuf random_seed strerror_override)
list(TRANSFORM zlib_files REPLACE ".+" "${sources}/zlib/\\0.c")
list(TRANSFORM json_c_files REPLACE ".+" "${sources}/json-c/\\0.c")
add_library(libraries STATIC ${zlib_files} ${json_c_files} ${sources}/utf8proc/utf8proc.c)
target_compile_options(libraries PRIVATE -w)
target_compile_definitions(libraries PRIVATE ${json_c_facts} USE_FILE32API)
target_include_directories(libraries SYSTEM PUBLIC ${PROJECT_BINARY_DIR} ${made} ${sources}/json-c ${sources}/zlib
                           ${sources}/zlib/contrib ${sources}/utf8proc)
set(ZLIB_LIBRARY libraries)
