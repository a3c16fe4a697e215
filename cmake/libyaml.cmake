# libyaml's parser, compiled from source because no distribution ships it for WebAssembly.

set(cache "$ENV{XDG_CACHE_HOME}")
if(NOT cache)
  set(cache "$ENV{HOME}/.cache")
endif()

# Debian's copy comes from the mirror that the machine already uses. It is the same file as upstream's.
set(archive ${cache}/berth/libyaml_0.2.5.orig.tar.gz)
if(NOT EXISTS ${archive})
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/debian-source libyaml ${cache}/berth)
endif()
if(NOT EXISTS ${archive})
  set(archive https://github.com/yaml/libyaml/archive/refs/tags/0.2.5.tar.gz)
endif()

include(FetchContent)
FetchContent_Declare(libyaml
  URL ${archive}
  URL_HASH SHA256=fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e
  SOURCE_SUBDIR src) # It has no CMakeLists.txt, which leaves libyaml's own build out.
FetchContent_MakeAvailable(libyaml)

set(sources api.c parser.c reader.c scanner.c)
list(TRANSFORM sources PREPEND ${libyaml_SOURCE_DIR}/src/)
add_library(yaml STATIC ${sources})
target_include_directories(yaml SYSTEM PUBLIC ${libyaml_SOURCE_DIR}/include)
target_compile_definitions(yaml PRIVATE
  YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5 YAML_VERSION_STRING="0.2.5")
