#include "render/render.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "disk/files.hpp"
#include "process/process.hpp"

namespace berth::render {
namespace {

/// While it lives, PATH is one new folder, with at most this tool in it.
class OnlyTool {
 public:
  explicit OnlyTool(const std::string& tool) {
    const auto found =
        process::run({.words = {"../scripts/tool-path", tool}, .captures_errors = true, .patience = 10min});
    is_there = found.failure.empty();
    REQUIRE(mkdtemp(folder.data()));
    if (is_there) std::filesystem::create_symlink(trim(found.output), folder + "/" + tool);
    if (!is_there && tool != "none") MESSAGE("SKIPPING a test that needs ", tool);
    setenv("PATH", folder.c_str(), 1);
  }
  OnlyTool(const OnlyTool&) = delete;
  ~OnlyTool() {
    setenv("PATH", path_.c_str(), 1);
    std::filesystem::remove_all(folder);
  }

  bool is_there;
  std::string folder = std::filesystem::temp_directory_path() / "berth-render-XXXXXX";

 private:
  std::string path_ = std::getenv("PATH");
};

/// "shop/values.yaml: replicas: 2", with the text of the line.
std::string quoted_line(const std::optional<Source>& source) {
  if (!source) return "nowhere";
  const std::string line = split(read_file(source->file), "\n").at(source->line - 1);
  return source->file.substr(std::string_view("rendering/").size()) + ": " + std::string(trim(line));
}

struct Traced {
  std::string object;
  std::string path;
  std::string line;
};

void check_traces(const Rendering& rendering, const std::vector<Traced>& table) {
  for (const Traced& row : table) {
    INFO(row.object, " ", row.path);
    CHECK(quoted_line(rendering.locate(row.object, row.path)) == row.line);
  }
}

const std::string pod_spec = "spec.template.spec.";
const std::string first_requests = pod_spec + "containers[0].resources.requests.";
const std::string second_requests = pod_spec + "containers[1].resources.requests.";

TEST_CASE("a field of a chart is traced to the value that set it, or else to its template") {
  const OnlyTool helm("helm");
  if (!helm.is_there) return;
  const Rendering shop =
      chart("./rendering/shop/",
            {.values = {"rendering/shop-prod.yaml", "rendering/shop-large.yaml"}, .ns = "prod"});
  CHECK(shop.release == "shop");
  const std::string web = "Deployment prod/shop-web";
  const std::string worker = "Deployment prod/shop-worker";
  const std::string cache = "StatefulSet prod/cache";
  check_traces(
      shop,
      {
          {web, "", "shop/templates/workloads.yaml: apiVersion: apps/v1 # web"},
          {web, "spec.replicas", "shop-large.yaml: replicas: 3"},
          {web, first_requests + "cpu", "shop/values.yaml: cpu: 100m # proxy"},
          {web, first_requests + "memory", "shop/values.yaml: megabytes: 64"},
          {web, second_requests + "cpu", "shop/values.yaml: cpu: 100m # web"},
          {web, second_requests + "memory", "shop-prod.yaml: memory: 256Mi"},
          {web, pod_spec + "tolerations[0].key", "shop/values.yaml: - {key: spot, operator: Exists}"},
          {web, pod_spec + "terminationGracePeriodSeconds",
           "shop/templates/_helpers.tpl: terminationGracePeriodSeconds: 20"},
          {web, pod_spec + "topologySpreadConstraints[0]", "shop/values.yaml: spread: []"},
          {web, pod_spec + "affinity.podAntiAffinity", "shop/templates/workloads.yaml: spec: # web"},
          {worker, "", "shop/templates/workloads.yaml: apiVersion: apps/v1 # worker"},
          {worker, "spec.replicas", "shop/values.yaml: replicas: 2 # worker"},
          {worker, first_requests + "cpu", "shop/templates/workloads.yaml: cpu: 100m # worker"},
          {worker, pod_spec + "affinity.nodeAffinity", "shop/values.yaml: affinity: |"},
          {worker, pod_spec + "nodeSelector.kubernetes.io/os", "shop/values.yaml: kubernetes.io/os: linux"},
          {cache, "spec.replicas", "shop/charts/store/values.yaml: replicas: 2"},
          {cache, first_requests + "memory", "shop/values.yaml: memory: 96Mi"},
          {cache, pod_spec + "nodeSelector.pool", "shop/values.yaml: pool: general"},
          {cache, pod_spec + "nodeSelector", "shop/values.yaml: pool: general"},
          {"StatefulSet other/cache", "", "nowhere"},
          {"CustomResourceDefinition carts.shop.example", "spec.scope",
           "shop/crds/cart.yaml: scope: Namespaced"},
          {"Pod prod/ping", "", "nowhere"},
      });
}

TEST_CASE("what --set gives is traced to the template, though a file has the same value") {
  const OnlyTool helm("helm");
  if (!helm.is_there) return;
  check_traces(chart("rendering/shop", {.set = {"web.replicas=2"}, .release = "a"}),
               {{"Deployment default/a-web", "spec.replicas",
                 "shop/templates/workloads.yaml: replicas: {{ .Values.web.replicas }}"}});
}

TEST_CASE("a packaged chart is traced to the user's values, or into the archive") {
  const OnlyTool helm("helm");
  if (!helm.is_there) return;
  REQUIRE(process::run({.words = {"helm", "package", "rendering/shop", "-d", helm.folder}, .patience = 1min})
              .failure == "");
  const Rendering shop = chart(helm.folder + "/shop-1.0.0.tgz", {.values = {"rendering/shop-prod.yaml"}});
  CHECK(quoted_line(shop.locate("Deployment default/shop-web", "spec.replicas")) ==
        "shop-prod.yaml: replicas: 3");
  CHECK(shop.locate("Deployment default/shop-web", pod_spec + "terminationGracePeriodSeconds")
            .value()
            .file.ends_with("/_helpers.tpl"));
  CHECK(shop.locate("StatefulSet default/cache", "spec.replicas")
            .value()
            .file.ends_with("/shop-1.0.0.tgz/shop/charts/store/values.yaml"));
}

TEST_CASE("a field of a kustomization is traced to the last thing that set it") {
  for (const char* name : {"kustomize", "kubectl"}) {
    const OnlyTool tool(name);
    if (!tool.is_there) continue;
    const Rendering prod = kustomization("rendering/overlays/prod");
    const std::string web = "Deployment prod/shop-web-eu";
    const std::string worker = "Deployment prod/shop-worker-eu";
    check_traces(
        prod,
        {
            {web, "", "overlays/base/web.yaml: apiVersion: apps/v1"},
            {web, "metadata.namespace", "overlays/prod/kustomization.yaml: namespace: prod"},
            {web, "spec.replicas", "overlays/prod/kustomization.yaml: count: 3"},
            {web, pod_spec + "containers[0].image", "overlays/prod/kustomization.yaml: newTag: \"2\""},
            {web, first_requests + "memory", "overlays/prod/kustomization.yaml: memory: 256Mi"},
            {web, first_requests + "cpu", "overlays/spread/kustomization.yaml: value: 100m"},
            {web, pod_spec + "nodeSelector[kubernetes.io/os]",
             "overlays/spread/kustomization.yaml: value: linux"},
            {web, pod_spec + "nodeSelector.pool", "overlays/base/web.yaml: pool: general"},
            {web, pod_spec + "tolerations", "overlays/base/web.yaml: spec: # pod"},
            {worker, "spec.replicas", "overlays/base/worker.yaml: replicas: 2"},
            {worker, second_requests + "cpu", "overlays/base/worker.yaml: cpu: 100m"},
            {worker, second_requests + "memory", "overlays/staging/memory.yaml: memory: 96Mi"},
            {worker, pod_spec + "nodeSelector.pool", "overlays/staging/memory.yaml: nodeSelector: null"},
            {"Deployment prod/web", "", "nowhere"},
        });
    const std::vector<std::string> lines = split(prod.manifests.text, "\n");
    const auto source_of = [&](const std::string& line) {
      return quoted_line(prod.locate_line(
          static_cast<int>(std::find(lines.begin(), lines.end(), line) - lines.begin()) + 1));
    };
    CHECK(source_of("  replicas: 3") == "overlays/prod/kustomization.yaml: count: 3");
    CHECK(source_of("kind: ConfigMap") == "overlays/base/kustomization.yaml: - name: settings");
  }
}

TEST_CASE("a tool that fails is quoted, with its control characters spelt out") {
  const OnlyTool helm("helm");
  if (!helm.is_there) return;
  CHECK_THROWS_WITH(chart("rendering/shop", {.set = {"no-value"}}),
                    doctest::Contains("failed parsing --set data"));
  CHECK_THROWS_WITH(chart("rendering/shop", {.release = "--version"}), doctest::Contains("release name"));
  try {
    chart("rendering/shop", {.set = {"web.resources=null", "worker.affinity=\\{\\{ fail `\x1b[2J` \\}\\}"}});
    FAIL("helm took it");
  } catch (const Error& error) {
    CHECK(error.problems[0].cause.find("[2J") != std::string::npos);
    CHECK(error.problems[0].cause.find('\x1b') == std::string::npos);
  }
}

TEST_CASE("a missing tool is named") {
  const OnlyTool none("none");
  CHECK_THROWS_WITH(chart("rendering/shop", {}), doctest::Contains("needs helm"));
  CHECK_THROWS_WITH(kustomization("rendering/overlays/prod"),
                    doctest::Contains("needs kustomize or kubectl"));
  CHECK_THROWS_WITH(chart("rendering/overlays/prod", {}), doctest::Contains("Chart.yaml"));
  CHECK_THROWS_WITH(chart("rendering/shop", {.values = {"-"}}), doctest::Contains("no such file"));
}

}  // namespace
}  // namespace berth::render
