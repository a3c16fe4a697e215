#include <fmt/core.h>

#include "api/resources.hpp"
#include "api/validation/checks.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace berth::validation {
namespace {

/// Kubernetes reports a bad key as a bad value of its map.
void check_key(const Field& map, const Member& member, const Faults& faults) {
  for (const std::string& fault : faults) {
    Value key = member.key;
    key.set_line(member.value.line());
    map.showing(key).invalid(fault);
  }
}

void check_owners(const Field& owners) {
  int controllers = 0;
  for (const Field& owner : owners.items()) {
    for (const auto* key : {"apiVersion", "kind", "name", "uid"}) {
      if (owner[key]->empty()) owner[key].at(owners[key]).invalid("must not be empty");
    }
    if (owner["controller"]->boolean() && ++controllers == 2)
      owners.invalid("Only one reference can have Controller set to true");
  }
}

}  // namespace

void check_name(const Field& name, NameRule rule) {
  for (const std::string& fault : rule(name.text())) {
    std::string mended = lower_case(name.text());
    std::replace_if(
        mended.begin(), mended.end(), [](char letter) { return letter == '_' || letter == ' '; }, '-');
    name.invalid(fault, rule(mended).empty() ? fmt::format("\"{}\" would do", mended) : "");
  }
}

void check_unique_name(const Field& name, Seen& seen) {
  if (!name.require()) return;
  check_name(name, dns_label_faults);
  if (!seen.insert(name.text()).second) name.duplicate();
}

void check_labels(const Field& labels) {
  for (const Member& label : labels->members()) {
    check_key(labels, label, qualified_name_faults(label.key));
    check_name(labels.showing(label.value), label_value_faults);
  }
}

void check_annotations(const Field& annotations) {
  constexpr std::size_t most_bytes = 256 << 10;
  std::size_t bytes = 0;
  for (const Member& annotation : annotations->members()) {
    check_key(annotations, annotation, qualified_name_faults(lower_case(annotation.key)));
    bytes += annotation.key.size() + annotation.value.text().size();
  }
  if (bytes > most_bytes) annotations.too_long(most_bytes);
}

void check_label_selector(const Field& selector) {
  check_labels(selector["matchLabels"]);
  for (const Field& expression : selector["matchExpressions"].items()) {
    const std::string& op = expression["operator"].text();
    const Field values = expression["values"];
    if (op == "In" || op == "NotIn") {
      values.require("must be specified when `operator` is 'In' or 'NotIn'");
    } else if (op != "Exists" && op != "DoesNotExist") {
      expression["operator"].invalid("not a valid selector operator",
                                     "use In, NotIn, Exists or DoesNotExist");
    } else if (!values->empty()) {
      values.forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
    }
    check_name(expression["key"], qualified_name_faults);
    for (const Field& value : values.items()) check_name(value, label_value_faults);
  }
}

void check_metadata(Kind kind, const Field& metadata) {
  const NameRule rule = info(kind).name_faults ? info(kind).name_faults : subdomain_faults;
  if (metadata["name"].require("name or generateName is required")) check_name(metadata["name"], rule);
  if (!metadata["namespace"]->empty()) check_name(metadata["namespace"], dns_label_faults);
  check_labels(metadata["labels"]);
  check_annotations(metadata["annotations"]);
  check_owners(metadata["ownerReferences"]);
  const Field finalizers = metadata["finalizers"];
  for (const Value& finalizer : finalizers->items())
    check_name(finalizers.showing(finalizer), qualified_name_faults);
}

void check_port(const Field& port) {
  const Value number = port->integer();
  if (number.integer() < 1 || number.integer() > 65535)
    port.showing(number).invalid("must be between 1 and 65535, inclusive");
}

void check_port_or_name(const Field& port) {
  if (port->is_text()) {
    check_name(port, port_name_faults);
  } else {
    check_port(port);
  }
}

void check_amount(const Field& amount, std::string_view resource) {
  const Quantity quantity = Quantity::from(*amount).value_or(Quantity());
  if (quantity < Quantity()) amount.invalid("must be greater than or equal to 0");
  if ((resource == "pods" || is_extended_resource(resource)) && quantity.millis() % 1000 != 0) {
    amount.invalid("must be an integer");
  }
}

void check_count_or_percent(const Field& count, bool capped) {
  if (!count->is_text()) {
    count.at_least(0);
    return;
  }
  const std::string& text = count.text();
  if (text.size() < 2 || !text.ends_with('%') || text.find_first_not_of(decimal_digits) != text.size() - 1) {
    count.invalid(
        "a valid percent string must be a numeric string followed by an ending '%' (e.g. '1%',  or '93%', "
        "regex used for validation is '[0-9]+%')",
        parse_integer(text) ? "write a number without quotes" : "");
  } else if (capped && parse_integer(text.substr(0, text.size() - 1)).value_or(101) > 100) {
    count.invalid("must not be greater than 100%");
  }
}

void check_immutable(const Field& field, const Value& old) {
  if (*field != old) field.invalid("field is immutable");
}

}  // namespace berth::validation
