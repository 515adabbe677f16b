# markvm for a browser: the same sources, but for the few that the files in this folder stand in for.
set(here ${CMAKE_CURRENT_LIST_DIR})

function(stand_in target own_file)
  set_source_files_properties(${ARGN} PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(${target} PRIVATE ${here}/${own_file})
endfunction()

stand_in(libmarkvm system.c runtime/support/system_unix.c)
stand_in(libmarkvm handlers.c interpreter/execute/handlers.c)
stand_in(libmarkvm foreign.c vm/natives/foreign.c)
stand_in(libmarkvm strict_math.c vm/jdk/lang/strict_math.c)
stand_in(markvm batch.c tools/command/support/batch.c)
stand_in(markvm process.c tools/command/support/process.c tools/command/support/input.c)
stand_in(markvm trials.c tools/command/explore/trials.c)
target_sources(markvm PRIVATE ${here}/host.c ${here}/posix.c ${here}/start.c)
target_include_directories(libmarkvm BEFORE PUBLIC ${here}/include)

# A thread that asks for a file waits on a condition variable on its own stack. Before 5.0.5, Emscripten signals that
# after the unlock, when the thread may have gone on, and so the VM hangs once in about 400,000 calls. conda-forge has no
# later release, so its source is linked with the two lines swapped.
if(EMSCRIPTEN_VERSION VERSION_LESS 5.0.5)
  set(threads ${EMSCRIPTEN_ROOT_PATH}/system/lib/pthread)
  file(READ ${threads}/proxying.c original)
  string(REGEX REPLACE "( *pthread_mutex_unlock[^\n]*\n)( *pthread_cond_signal[^\n]*\n)" "\\2\\1" source "${original}")
  if(source STREQUAL original)
    message(FATAL_ERROR "${threads}/proxying.c lacks the two lines that must be swapped")
  endif()
  file(CONFIGURE OUTPUT proxying.c CONTENT "@source@" @ONLY)
  target_sources(markvm PRIVATE ${PROJECT_BINARY_DIR}/proxying.c)
  set_source_files_properties(${PROJECT_BINARY_DIR}/proxying.c PROPERTIES COMPILE_OPTIONS
                              "-w;-Dhidden=;-I${threads};-iquote${threads}/../libc/musl/src/internal")
endif()

# The download must stay under 1 MB, so what a program spends little time in is compiled for size.
file(GLOB_RECURSE cold_sources interpreter/assembly/*.c vm/deadlock/*.c vm/jdk/invoke/*.c vm/jdk/io/*.c
     vm/jdk/management/*.c vm/jdk/reflect/*.c vm/launch/*.c vm/options/*.c vm/watch/*.c)
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Os)
target_compile_options(markvm PRIVATE -Os)
target_compile_options(libraries PRIVATE -Os)

# The names in tools/web/vm/engine.d.ts.
set(exported_functions _main _host_answer _host_dispatch_by_switch _host_make_threads_poll _system_reserve _raise _setenv)
set(exported_methods FS MEMFS PThread callMain ccall)
list(JOIN exported_functions , exported_functions)
list(JOIN exported_methods , exported_methods)

set_target_properties(markvm PROPERTIES OUTPUT_NAME engine LINK_DEPENDS ${here}/host.js)
target_link_options(markvm PRIVATE
  -O1 # Any higher runs Binaryen, with options that conda-forge's is too old for. It is run below instead.
  -sASSERTIONS=0 -pthread -sSUPPORT_LONGJMP=wasm -Wno-pthreads-mem-growth
  -sPROXY_TO_PTHREAD -sSTACK_SIZE=1MB # main gets a thread of its own, so the worker is free to serve its files.
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=2GB
  -sMODULARIZE -sENVIRONMENT=worker -sINVOKE_RUN=0 -sEXIT_RUNTIME
  -sDYNAMIC_EXECUTION=0 # No import can run text as a script.
  -sDEFAULT_TO_CXX=0 -sAUTO_NATIVE_LIBRARIES=0 -sAUTO_JS_LIBRARIES=0
  -sEXPORTED_FUNCTIONS=${exported_functions} -sEXPORTED_RUNTIME_METHODS=${exported_methods}
  --js-library=${here}/host.js
  -Wl,--wrap=vm_start,--wrap=emscripten_resize_heap
  -Wl,--wrap=read,--wrap=pause,--wrap=_exit,--wrap=_Exit,--wrap=mkdtemp,--wrap=pthread_create,--wrap=markvm_run)

execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT OUTPUT_VARIABLE binaryen ${ask})
set(features bulk-memory exception-handling multivalue mutable-globals nontrapping-float-to-int reference-types sign-ext
    tail-call threads)
list(TRANSFORM features PREPEND --enable-)
add_custom_command(TARGET markvm POST_BUILD VERBATIM
  COMMAND ${binaryen}/bin/wasm-opt ${features} -O2 --strip-target-features engine.wasm -o engine.wasm)
