cmake_minimum_required(VERSION 3.18)

file(STRINGS include/covtab/covtab.h version REGEX "define COVTAB_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version}")
project(covtab VERSION ${version} LANGUAGES C
  DESCRIPTION "Merge, summarise and gate coverage reports")

option(COVTAB_TESTS "Build the tests, which need cmocka" OFF)
option(COVTAB_FUZZERS "Build the fuzz targets, which need clang" OFF)
option(COVTAB_STRICT "Make warnings errors" OFF)
option(COVTAB_PORTABLE "Scan with plain C in place of vector instructions" OFF)
option(COVTAB_STATIC "Link the command statically, which needs musl" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes
  -Wmissing-prototypes -Wcast-qual -Wvla $<$<BOOL:${COVTAB_STRICT}>:-Werror>)
# Slices are written a word at a time. Copying them as one vector then stalls the processor.
add_compile_options(-fno-tree-slp-vectorize)
include_directories(include src)
add_compile_definitions($<$<BOOL:${COVTAB_PORTABLE}>:COVTAB_PORTABLE>)

find_package(Threads REQUIRED)
if(APPLE)
  set(iconv_flag -liconv) # elsewhere it is part of the C library
endif()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB command_sources CONFIGURE_DEPENDS src/cli/*.c)
file(GLOB_RECURSE platform_sources CONFIGURE_DEPENDS src/platform/*.c)
file(GLOB static_sources CONFIGURE_DEPENDS src/platform/static/*.c)
file(GLOB page_files CONFIGURE_DEPENDS src/report/page/*)
list(REMOVE_ITEM library_sources ${command_sources} ${static_sources})

# Only the platform layer asks for more than ISO C. On FreeBSD, _POSIX_C_SOURCE would hide much.
set_source_files_properties(${platform_sources} PROPERTIES
  COMPILE_DEFINITIONS "_GNU_SOURCE;_DARWIN_C_SOURCE;_FILE_OFFSET_BITS=64")

add_custom_command(OUTPUT page_files.c DEPENDS ${page_files}
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=page_files.c -P ${PROJECT_SOURCE_DIR}/src/report/page/embed.cmake)

list(APPEND library_sources ${PROJECT_BINARY_DIR}/page_files.c)
add_custom_target(page_files DEPENDS page_files.c)

add_library(covtab STATIC ${library_sources})
add_library(covtab::covtab ALIAS covtab)
target_include_directories(covtab INTERFACE $<INSTALL_INTERFACE:include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

add_executable(covtab_command ${command_sources})
set_target_properties(covtab_command PROPERTIES OUTPUT_NAME covtab)

# Optimising across files makes the command faster, but would tie the installed library to one
# version of one compiler. So the command gets its own copy of the library's code.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT COVTAB_TESTS)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT across_files)
endif()
if(across_files)
  target_sources(covtab_command PRIVATE ${library_sources})
  set_target_properties(covtab_command PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  if(CMAKE_OBJCOPY AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    # Nothing needs the library's inner names now, so they are kept from clashing with a program's.
    add_custom_command(TARGET covtab POST_BUILD VERBATIM
      COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:covtab> -o covtab.o
      COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=covtab_* covtab.o
      COMMAND ${CMAKE_COMMAND} -E rm $<TARGET_FILE:covtab>
      COMMAND ${CMAKE_AR} rcs $<TARGET_FILE:covtab> covtab.o)
  endif()
else()
  target_link_libraries(covtab_command PRIVATE covtab)
endif()
foreach(target covtab covtab_command)
  add_dependencies(${target} page_files)
  target_link_libraries(${target} PRIVATE Threads::Threads ${iconv_flag})
endforeach()

# The linker swaps the slowest of musl's functions for ours.
if(COVTAB_STATIC)
  target_sources(covtab_command PRIVATE ${static_sources})
  set_source_files_properties(${static_sources} PROPERTIES COMPILE_OPTIONS -fno-lto)
  target_link_options(covtab_command PRIVATE -static
    LINKER:--wrap=memcmp,--wrap=memchr,--wrap=memcpy,--wrap=realloc,--wrap=free)
endif()

include(src/install/install.cmake)

if(COVTAB_TESTS OR COVTAB_FUZZERS)
  enable_testing()
  add_subdirectory(tests)
endif()
