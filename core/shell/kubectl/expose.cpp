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

Value exposed_ports(const Call& call, const Object& object) {
  std::vector<Value> numbers;
  const Value& pod = object.kind == Kind::Pod ? object.json : object.json["spec"]["template"];
  for (const Value& container : pod["spec"]["containers"].items()) {
    for (const Value& port : container["ports"].items()) numbers.push_back(port["containerPort"]);
  }
  if (const auto port = call.args.integer("port")) numbers = {*port};
  if (numbers.empty()) throw Error("couldn't find port via --port flag or introspection");
  const Value target = number_or_text(call.args.text("target-port"));
  Value ports;
  for (const Value& number : numbers) {
    ports.push(
        {{"name", numbers.size() > 1 ? Value(fmt::format("port-{}", ports.items().size() + 1)) : Value()},
         {"port", number},
         {"protocol", call.args.text("protocol", "TCP")},
         {"targetPort", target.is_null() ? number : target}});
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
