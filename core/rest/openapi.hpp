#pragma once

#include <string_view>

#include "api/value.hpp"

/// The OpenAPI v3 documents that kubectl reads for `apply` and `explain`.
namespace berth {

/// The answer to `/openapi/v3`.
Value openapi_index();

/// The answer to `/openapi/v3/PATH`, where `path` is "api/v1" or like "apis/apps/v1". Null for any other.
Value openapi_document(std::string_view path);

}  // namespace berth
