#include "base/lists.hpp"
#include "base/text.hpp"
#include "shell/kubectl/generators.hpp"
#include "shell/verbs.hpp"

namespace berth::shell {
namespace {

Value exposed_labels(const Object& object) {
  const Value& selector = object.json["spec"]["selector"];
  if (object.kind == Kind::Pod) return object.labels;
  if (object.kind == Kind::Service || object.kind == Kind::ReplicationController) return selector;
  if (object.kind == Kind::Deployment || object.kind == Kind::ReplicaSet) return selector["matchLabels"];
  throw Error(fmt::format("cannot expose a {}", info(object.kind).name));
}

/// The ports of a Service, or of the containers of a pod or a template, each with its number as `port`.
std::vector<Value> declared_ports(const Object& object) {
  std::vector<Value> ports;
  if (object.kind == Kind::Service) append(ports, object.json["spec"]["ports"].items());
  const Value& pod = object.kind == Kind::Pod ? object.json : object.json["spec"]["template"];
  for (const Value& container : pod["spec"]["containers"].items()) {
    for (const Value& port : container["ports"].items())
      ports.push_back({{"port", port["containerPort"]}, {"protocol", port["protocol"]}});
  }
  return ports;
}

/// Deliberately, as in kubectl: they are looked up by the Service's port, and not by its target.
std::vector<std::string> protocols_on(const Call& call, const Value& number,
                                      const std::vector<Value>& declared) {
  std::vector<std::string> protocols;
  for (const Value& port : declared) {
    const std::string& protocol = port["protocol"].text();
    if (port["port"] == number && !contains(protocols, protocol)) protocols.push_back(protocol);
  }
  if (protocols.empty() || call.args.has("protocol")) return {call.args.text("protocol", "TCP")};
  return protocols;
}

Value exposed_ports(const Call& call, const Object& object) {
  const std::vector<Value> declared = declared_ports(object);
  std::vector<Value> numbers;
  for (const Value& port : declared) {
    if (!contains(numbers, port["port"])) numbers.push_back(port["port"]);
  }
  if (const auto port = call.args.integer("port")) numbers = {*port};
  if (numbers.empty()) throw Error("couldn't find port via --port flag or introspection");
  const Value target = number_or_text(call.args.text("target-port"));
  Value ports;
  int nth = 0;
  for (const Value& number : numbers) {
    ++nth;
    const std::vector<std::string> protocols = protocols_on(call, number, declared);
    for (const std::string& protocol : protocols) {
      const std::string suffix = protocols.size() > 1 ? "-" + lower_case(protocol) : "";
      const bool is_alone = numbers.size() == 1 && protocols.size() == 1;
      ports.push({{"name", is_alone ? Value() : Value(fmt::format("port-{}{}", nth, suffix))},
                  {"port", number},
                  {"protocol", protocol},
                  {"targetPort", target.is_null() ? number : target}});
    }
  }
  return ports;
}

}  // namespace

void verbs::expose(Call& call) {
  Client client(call);
  for (const ObjectPtr& object : chosen_objects(call, call.args.words)) {
    const Value spec{{"ports", exposed_ports(call, *object)},
                     {"selector", exposed_labels(*object)},
                     {"type", optional_text(call, "type")},
                     {"clusterIP", optional_text(call, "cluster-ip")}};
    const Value labels =
        call.args.has("labels") ? pairs_in(call.args.list("labels")) : unless_empty(object->labels);
    const Value service{
        {"metadata", {{"labels", labels}}}, {"spec", spec}, {"status", {{"loadBalancer", Value::map()}}}};
    const Value json = completed(call, Kind::Service, call.args.text("name", object->name), service);
    client.report(accepted(client.create(Kind::Service, json)), "exposed");
  }
}

}  // namespace berth::shell
