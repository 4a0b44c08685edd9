# CPack runs this to make one file that works on any Linux, for a CI job to download.
# It is linked with musl, because a static glibc still loads its UTF-16 converter from the system.
find_program(compiler musl-gcc)
if(NOT compiler)
  message(WARNING "The static binary is left out. It needs musl-gcc; install musl-tools.")
  return()
endif()

function(run_cmake)
  execute_process(COMMAND ${CMAKE_COMMAND} ${ARGV} OUTPUT_QUIET RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR "The static binary could not be built in ${CPACK_COVTAB_STATIC_BUILD}.")
  endif()
endfunction()

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
set(binary ${CPACK_PACKAGE_DIRECTORY}/${CPACK_COVTAB_STATIC_NAME})
run_cmake(-S ${CPACK_COVTAB_SOURCE} -B ${CPACK_COVTAB_STATIC_BUILD} -G ${CPACK_CMAKE_GENERATOR}
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=${compiler} -DCOVTAB_STATIC=ON
  -DCMAKE_EXE_LINKER_FLAGS=-s)
run_cmake(--build ${CPACK_COVTAB_STATIC_BUILD} --target covtab_command --parallel ${cores})
run_cmake(-E copy ${CPACK_COVTAB_STATIC_BUILD}/covtab ${binary})
message("CPack: - package: ${binary} generated.")
