# A plain build makes only the product. The `tests` target builds what ctest needs.
add_custom_target(tests)
add_custom_target(threaded_tests) # Enough for `ctest -L threads`.
add_dependencies(threaded_tests markvm)
add_dependencies(tests threaded_tests embeddable manual)

# A sanitizer's usual exit status, 1, would pass for that of a rejected program. Leaks are not looked for, since the
# VM leaves its classes to the end of the process.
set(sanitizer_options
  ASAN_OPTIONS=exitcode=99:detect_leaks=0:allocator_may_return_null=1 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
  TSAN_OPTIONS=exitcode=99:halt_on_error=1:atexit_sleep_ms=0:allocator_may_return_null=1)

# The tests in which threads run at the same time also get the label `threads`.
set(threaded_tests "^runtime/|^examples/locks/|^stress/(Many|Rac)|^java/(Concurrent|Thread|Weak|Signals|Deadlock)")

# What a user may have set for Java, and no test should see.
set(java_variables JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS JDK_JAVAC_OPTIONS CLASSPATH)

list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)

# A sanitizer would find nothing new in these. They check pages and scripts, with commands that other tests run too.
set(unsanitized_tests "^lessons/|^report/(views|controls)|^programs/|explore/programs|^no_circles|ops_by_grep")

function(add_markvm_test name label)
  if(MARKVM_SANITIZE AND name MATCHES "${unsanitized_tests}")
    return()
  endif()
  add_test(NAME ${name} COMMAND ${ARGN} COMMAND_EXPAND_LISTS)
  if(name MATCHES "${threaded_tests}" AND NOT name MATCHES "seeded|-races")
    list(APPEND label threads)
  endif()
  set_tests_properties(${name} PROPERTIES LABELS "${label}" TIMEOUT 300
    ENVIRONMENT "${sanitizer_options};MARKVM_EMULATOR=${emulator}")
endfunction()

include(programs/programs.cmake)
include(fuzz/fuzz.cmake)

# ctest reads this file before it runs any test.
configure_file(before_tests.cmake.in before_tests.cmake @ONLY)
set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/before_tests.cmake)

# report/views.test.js becomes the test report/views.
file(GLOB report_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} report/*.test.js)
foreach(source IN LISTS report_tests)
  string(REPLACE ".test.js" "" name ${source})
  add_markvm_test(${name} report ${CMAKE_COMMAND} -E env MARKVM=${PROJECT_BINARY_DIR}/markvm
                  NODE_PATH=${PROJECT_SOURCE_DIR}/tools/node/node_modules node ${CMAKE_CURRENT_SOURCE_DIR}/${source})
endforeach()

add_markvm_test(interpreter/tail_calls unit ${CMAKE_CURRENT_SOURCE_DIR}/interpreter/tail_calls ${CMAKE_OBJDUMP}
  $<TARGET_FILE:markvm> "$<FILTER:$<TARGET_OBJECTS:libmarkvm>,INCLUDE,/execute/handlers>")
add_markvm_test(interpreter/ops_by_grep unit ${CMAKE_CURRENT_SOURCE_DIR}/interpreter/ops_by_grep ${PROJECT_SOURCE_DIR})
add_markvm_test(tools/explore/programs unit ${CMAKE_CURRENT_SOURCE_DIR}/tools/explore/run $<TARGET_FILE:markvm>)
add_markvm_test(no_circles unit ${CMAKE_CURRENT_SOURCE_DIR}/no_circles ${CMAKE_NM}
  "$<TARGET_OBJECTS:libmarkvm>" "$<TARGET_OBJECTS:markvm>")
if(NOT CMAKE_CROSSCOMPILING)
  add_markvm_test(package/installed unit ${CMAKE_CURRENT_SOURCE_DIR}/package/installed ${PROJECT_BINARY_DIR}
    ${CMAKE_C_COMPILER} ${MARKVM_SANITIZE})
endif()

pkg_check_modules(CHECK QUIET IMPORTED_TARGET check)
if(NOT CHECK_FOUND)
  add_custom_command(TARGET tests POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E echo "The tests need the Check library: install it and run cmake again."
    COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
target_link_libraries(test_support PUBLIC libmarkvm PkgConfig::CHECK)
target_compile_definitions(test_support PUBLIC
  MARKVM_COMMAND="${PROJECT_BINARY_DIR}/markvm" MARKVM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# runtime/lock_test.c becomes the target runtime_lock_test and the test runtime/lock.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "_test\\.c$" "" name ${source})
  string(REPLACE "/" "_" target ${name}_test)
  add_executable(${target} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${target} PRIVATE test_support)
  add_dependencies(tests ${target})
  if(name MATCHES "${threaded_tests}")
    add_dependencies(threaded_tests ${target})
  endif()
  add_markvm_test(${name} unit ${target})
endforeach()

target_compile_definitions(vm_watch_record_test PRIVATE
  MARKVM_TEST_SEED=${MARKVM_TEST_SEED}u $<$<BOOL:${MARKVM_TEST_FULL}>:MARKVM_TEST_FULL>)
