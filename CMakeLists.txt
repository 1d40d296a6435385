cmake_minimum_required(VERSION 3.18)
project(lexiko LANGUAGES NONE)

include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
    message(FATAL_ERROR
        "Lexiko needs a C++20 compiler to build its kernel. Install one and try again:\n"
        "  Debian, Ubuntu: apt install g++ python3-dev\n"
        "  macOS:          xcode-select --install\n"
        "  Windows:        the Build Tools for Visual Studio, with C++")
endif()
enable_language(CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS kernel/*.cpp)
nanobind_add_module(_kernel NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_kernel PRIVATE kernel)
target_link_libraries(_kernel PRIVATE Threads::Threads)
if(NOT MSVC)
    # Without fused multiply-add, both instruction sets round alike and so choose the same moves.
    target_compile_options(_kernel PRIVATE -Wall -Wextra -ffp-contract=off)
endif()
set(LEXIKO_SANITIZE "" CACHE STRING "Sanitisers to build with, such as address,undefined")
if(LEXIKO_SANITIZE)
    target_compile_options(_kernel PRIVATE
        -O1 -g1 -fsanitize=${LEXIKO_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    target_link_options(_kernel PRIVATE -fsanitize=${LEXIKO_SANITIZE})
endif()
install(TARGETS _kernel LIBRARY DESTINATION lexiko)
