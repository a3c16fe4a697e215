# libarchive's readers of gzip, tar and zip, and zlib's inflater, compiled from source for WebAssembly.

fetch_source(zlib zlib_1.2.13.dfsg.orig.tar.bz2 71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1
  https://github.com/madler/zlib/releases/download/v1.2.13/zlib-1.2.13.tar.gz
  b3a24de97a8fdbc835b9833169501030b8977031bcb54b3b3ac13740f846ab30)
set(hash 9e2c1b80d5fbe59b61308fdfab6c79b5021d7ff4ff2489fb12daf0a96a83551d)
fetch_source(libarchive libarchive_3.6.2.orig.tar.xz ${hash}
  https://github.com/libarchive/libarchive/releases/download/v3.6.2/libarchive-3.6.2.tar.xz ${hash})

set(zlib_sources adler32 crc32 inffast inflate inftrees zutil)
list(TRANSFORM zlib_sources REPLACE "(.+)" "${zlib_SOURCE_DIR}/\\1.c")
set(sources acl check_magic cryptor entry entry_sparse entry_xattr hmac ppmd8 read read_add_passphrase
  read_open_memory read_support_filter_gzip read_support_format_empty read_support_format_raw
  read_support_format_tar read_support_format_zip rb string string_sprintf util virtual)
list(TRANSFORM sources REPLACE "(.+)" "${libarchive_SOURCE_DIR}/libarchive/archive_\\1.c")

# libarchive's own build would take minutes to find this out about Emscripten's C library.
set(features CTYPE_H ERRNO_H FCNTL_H INTTYPES_H LIMITS_H STDARG_H STDINT_H STDLIB_H STRING_H SYS_STAT_H SYS_TYPES_H
  TIME_H UNISTD_H WCHAR_H ZLIB_H DECL_INT32_MAX DECL_INT32_MIN DECL_INT64_MAX DECL_INT64_MIN DECL_INTMAX_MAX
  DECL_INTMAX_MIN DECL_SIZE_MAX DECL_SSIZE_MAX DECL_UINT32_MAX DECL_UINT64_MAX DECL_UINTMAX_MAX EILSEQ INTMAX_T
  MBRTOWC MEMMOVE MKSTEMP STRCHR STRDUP UINTMAX_T WCHAR_T WCRTOMB WCSCMP WCSCPY WCSLEN WMEMCMP WMEMCPY WMEMMOVE)
list(TRANSFORM features REPLACE "(.+)" "#define HAVE_\\1 1\n")
list(JOIN features "" features)
file(CONFIGURE OUTPUT libarchive/config.h CONTENT "#define __LIBARCHIVE_CONFIG_H_INCLUDED 1\n${features}")
# Its tables for normalising Unicode would only respell the names of files, and weigh 15 kB.
file(CONFIGURE OUTPUT libarchive/no_composition.h CONTENT [[
#define ARCHIVE_STRING_COMPOSITION_H_INCLUDED
#define IS_DECOMPOSABLE_BLOCK(character) 0
#define CCC(character) 0
static const struct { unsigned cp1, cp2, nfc; } u_composition_table[1], u_decomposition_table[1];
]])
set_source_files_properties(${libarchive_SOURCE_DIR}/libarchive/archive_string.c
  PROPERTIES COMPILE_OPTIONS "-include;no_composition.h")

add_library(archive STATIC ${zlib_sources} ${sources})
target_include_directories(archive SYSTEM PUBLIC ${libarchive_SOURCE_DIR}/libarchive)
target_include_directories(archive PRIVATE ${zlib_SOURCE_DIR} ${PROJECT_BINARY_DIR}/libarchive)
# The tables of checksums and of fixed codes are then worked out at their first use, and not downloaded.
target_compile_definitions(archive PRIVATE HAVE_CONFIG_H DYNAMIC_CRC_TABLE BUILDFIXED Z_TESTN=1)
target_compile_options(archive PRIVATE -w)
