cmake_minimum_required(VERSION 3.18)
project(markvm VERSION 0.1.0 LANGUAGES C DESCRIPTION "a small JVM whose object headers you can watch")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")

option(MARKVM_WERROR "Treat warnings as errors" OFF)
set(MARKVM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(MARKVM_FUZZ "Build the targets in tests/fuzz with libFuzzer; needs Clang" OFF)

# The heap is read as whatever type the bytecode says, and Java's floating point is never fused.
add_compile_options(-Wall -Wextra -Wshadow -Wno-unused-parameter -Wno-missing-field-initializers
                    -fno-strict-aliasing -ffp-contract=off -fno-math-errno)
add_compile_definitions(_GNU_SOURCE MARKVM_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})
if(MARKVM_WERROR)
  add_compile_options(-Werror)
endif()
if(MARKVM_FUZZ)
  set(MARKVM_SANITIZE address,undefined)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(MARKVM_SANITIZE)
  add_compile_options(-fsanitize=${MARKVM_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG)
  add_link_options(-fsanitize=${MARKVM_SANITIZE})
  add_compile_definitions(MARKVM_SANITIZED)
  add_compile_options($<$<C_COMPILER_ID:GNU>:-Wno-tsan>) # It warns at each fence, which ThreadSanitizer ignores.
endif()
if(MARKVM_SANITIZE STREQUAL thread)
  add_compile_definitions(THREAD_SANITIZER=1) # See word_load, which makes up for the fences that GCC warns of.
  add_compile_options($<$<C_COMPILER_ID:GNU>:-Wno-tsan>)
endif()

if(EMSCRIPTEN)
  include(tools/web/wasm/libraries.cmake)
else()
  find_package(Threads REQUIRED)
  find_package(PkgConfig REQUIRED)
  # The static library if there is one: each shared library adds to the time that the VM takes to start.
  find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc REQUIRED)
  find_library(MINIZIP_LIBRARY NAMES libminizip.a minizip REQUIRED)
  find_library(ZLIB_LIBRARY NAMES libz.a z REQUIRED)
  find_library(ISAL_LIBRARY isal REQUIRED) # Debian has no static one.
  find_library(JSON_C_LIBRARY NAMES libjson-c.a json-c REQUIRED)
  find_library(FFI_LIBRARY NAMES libffi_pic.a ffi REQUIRED)
  find_path(FFI_INCLUDE_DIR ffi.h PATH_SUFFIXES ffi REQUIRED)
endif()

file(GLOB_RECURSE embedded_sources CONFIGURE_DEPENDS vm/*.j)
add_custom_command(OUTPUT embedded_files.c DEPENDS vm/support/embed.cmake ${embedded_sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${embedded_sources}" -DOUTPUT=embedded_files.c
          -P ${PROJECT_SOURCE_DIR}/vm/support/embed.cmake
  COMMENT "Embedding the core library's assembly")

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS runtime/*.c gc/*.c interpreter/*.c vm/*.c)
add_library(libmarkvm STATIC ${library_sources} embedded_files.c)
target_include_directories(libmarkvm SYSTEM PRIVATE ${FFI_INCLUDE_DIR})
# The handlers' tail calls must be jumps in every kind of build, and each must keep its own.
set(handler_options -O2 -foptimize-sibling-calls -fno-stack-protector -fcf-protection=none)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  list(APPEND handler_options -fno-crossjumping -fno-tree-tail-merge -fno-tree-slp-vectorize -fno-ipa-icf
       -fno-sanitize=address --param=tsan-instrument-func-entry-exit=0 -fno-lto -fplt
       -fprofile-exclude-files=.) # The counters of --coverage would follow each tail call.
  # GCC does not promise a tail call, and other options may prevent one. So the machine code is checked.
  add_custom_command(TARGET libmarkvm PRE_LINK VERBATIM
    COMMAND ${PROJECT_SOURCE_DIR}/tools/shell/require_tail_calls ${CMAKE_OBJDUMP}
            "$<FILTER:$<TARGET_OBJECTS:libmarkvm>,INCLUDE,/execute/handlers>")
endif()
if(MARKVM_SANITIZE)
  list(APPEND handler_options -g1) # Lines only: tracking the variables of every fusion is slow.
endif()
set_source_files_properties(interpreter/execute/handlers.c PROPERTIES COMPILE_OPTIONS "${handler_options}")
# Their loops over arrays are several times quicker with vector instructions, which GCC's -O2 seldom uses.
file(GLOB array_loop_sources vm/jdk/intrinsics/*.c vm/jdk/lang/unsafe.c)
set_source_files_properties(${array_loop_sources} PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
set_target_properties(libmarkvm PROPERTIES OUTPUT_NAME markvm_internal)
target_link_libraries(libmarkvm PUBLIC Threads::Threads ${UTF8PROC_LIBRARY} ${MINIZIP_LIBRARY} ${ZLIB_LIBRARY}
                      ${ISAL_LIBRARY} ${FFI_LIBRARY} ${CMAKE_DL_LIBS} m)

file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS tools/command/*.c tools/fusions/*.c)
option(MARKVM_COUNT_OPS "Count the ops that run, and fuse none; for tools/fusions/train" OFF)
if(MARKVM_COUNT_OPS)
  set_property(SOURCE interpreter/execute/handlers.c interpreter/translate/fuse.c
               PROPERTY COMPILE_DEFINITIONS MARKVM_COUNT_OPS)
else()
  list(FILTER command_sources EXCLUDE REGEX /tools/fusions/)
endif()
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS tools/page/*)
add_custom_command(OUTPUT report_page.c DEPENDS tools/page/embed.cmake ${page_sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=report_page.c -P ${PROJECT_SOURCE_DIR}/tools/page/embed.cmake
  COMMENT "Embedding the report's page")
add_executable(markvm ${command_sources} report_page.c)
target_link_libraries(markvm PRIVATE libmarkvm ${JSON_C_LIBRARY})

if(EMSCRIPTEN)
  include(tools/web/wasm/browser.cmake)
  return()
endif()

include(tools/package/package.cmake)

enable_testing()
add_subdirectory(tests)
