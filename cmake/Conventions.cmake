# Compiler settings that every target shares.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Reading Qt's and Clang's headers is most of a build, and a unity build reads them once for several files.
option(CMAKE_UNITY_BUILD "Compile several source files at a time" ON)

find_program(ENQLAB_CCACHE ccache)
if(ENQLAB_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${ENQLAB_CCACHE})
endif()

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
add_compile_definitions(QT_NO_CAST_FROM_ASCII QT_NO_CAST_TO_ASCII)

# A report from a helper that was meant to die fails no test, so the presets keep reports in files, and CTest reads them.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
    file(CONFIGURE OUTPUT CTestCustom.cmake @ONLY CONTENT [[
file(REMOVE_RECURSE "@PROJECT_BINARY_DIR@/sanitizer-reports")
set(CTEST_CUSTOM_POST_TEST [=["@CMAKE_COMMAND@" -P "@CMAKE_CURRENT_LIST_DIR@/SanitizerReports.cmake"]=])
]])
endif()

# A static library of every source file in the current folder and below.
function(enqlab_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core;${PROJECT_SOURCE_DIR}>")
endfunction()
