#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <vector>

namespace berth {

/// One thing that is wrong with an input.
struct Problem {
  /// For the few that code has to tell from the rest.
  enum class Type : std::uint8_t { Other, UnknownField, UnknownValue, CutShort };

  /// The field, as Kubernetes writes it: `spec.containers[0].name`. Empty for the whole input.
  std::string path = {};
  /// What is wrong. For a field that Kubernetes also refuses, these are its words.
  std::string cause = {};
  /// What to do about it, where that is plain.
  std::string mend = {};
  /// Counted from 1, or 0 where the input has no lines.
  int line = 0;
  Type type = Type::Other;
};

/// The one exception for bad input and refused requests. It is caught at the edges.
class Error : public std::exception {
 public:
  /// The `reason` of the Status that the API server would answer with.
  enum class Reason : std::uint8_t {
    BadRequest,
    Invalid,
    Forbidden,
    NotFound,
    AlreadyExists,
    Conflict,
    Expired,
    MethodNotAllowed,
    UnsupportedMediaType,
    RequestEntityTooLarge,
    TooManyRequests,
    InternalError,
  };

  explicit Error(std::string cause, Reason why = Reason::BadRequest);
  explicit Error(Problem problem, Reason why = Reason::BadRequest);
  explicit Error(std::vector<Problem> found, Reason why = Reason::Invalid);

  /// One line for each problem, `pod.yaml:9: Pod shop: spec.nodeselector: unknown field`, with
  /// its mend indented below.
  const char* what() const noexcept override;
  /// Whether `what` is all that a shell prints, with no word on who failed before it.
  virtual bool is_verbatim() const { return false; }

  Reason reason;
  /// Never empty.
  std::vector<Problem> problems;
  /// Whoever knows these fills them in as the error passes.
  std::string file;
  std::string subject;

 private:
  mutable std::string message_;
};

}  // namespace berth
