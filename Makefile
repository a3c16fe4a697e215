# The entry points. docs/contributing.md says what each does.

EMCMAKE := $(if $(EMSDK),$(EMSDK)/upstream/emscripten/)emcmake
PORT ?= 4173
FUZZ_SECONDS ?= 300

.PHONY: all sandbox test lint bench conformance host-test fuzz native wasm sanitize site package release packages
# Ninja already keeps every core busy.
.NOTPARALLEL:

all: native site

sandbox: site
	npm run serve -- --port $(PORT)

test: all sanitize
	scripts/install-packages test
	scripts/test

lint: packages node_modules
	scripts/install-packages lint
	scripts/lint

bench: all
	scripts/install-packages test
	scripts/install-packages host
	ninja -C build/native benchmarks
	scripts/run-each "tests/reference/workloads.py compare build/native/berth" tests/bench/scale.py tests/bench/production.py \
	  build/native/tests/bench_cluster "node tests/bench/sandbox.js" "node tests/bench/serve.js" tests/bench/agent.py

conformance: all
	scripts/install-packages host
	scripts/run-each "tests/reference/stories.py build/native/berth" tests/conformance/*.py

host-test: release
	scripts/install-packages host
	scripts/run-each tests/host/release.py $(addprefix tests/host/agent_,systemd.py kubernetes.py neighbours.py fleet.py load.py network.py) \
	  tests/bench/soak.py

fuzz: build/fuzz/build.ninja
	ninja -C build/fuzz fuzz
	tests/fuzz/run.py $(FUZZ_SECONDS) $(FUZZ_TARGETS)

native: build/native/build.ninja
	ninja -C build/native

wasm: build/wasm/build.ninja
	ninja -C build/wasm

sanitize: build/sanitize/build.ninja
	ninja -C build/sanitize unit_tests

site: wasm node_modules
	npm run build

package: all
	scripts/install-packages package
	scripts/package-npm
	scripts/package-deb

release: package
	ninja -C build/native berth-portable
	scripts/package-tarball
	scripts/package-image
	cd build/package && sha256sum berth* krew.yaml >SHA256SUMS

build/native/build.ninja: | packages
	cmake -S . -B $(@D) -G Ninja -DCMAKE_BUILD_TYPE=Release

build/sanitize/build.ninja: | packages
	cmake -S . -B $(@D) -G Ninja -DCMAKE_BUILD_TYPE=Sanitize

build/fuzz/build.ninja: | packages
	scripts/install-packages fuzz
	cmake -S . -B $(@D) -G Ninja -DCMAKE_BUILD_TYPE=Fuzz -DCMAKE_CXX_COMPILER=clang++-14

build/wasm/build.ninja: | packages
	$(EMCMAKE) cmake -S . -B $(@D) -G Ninja -DCMAKE_BUILD_TYPE=Release

node_modules: package-lock.json
	npm ci
	touch $@

packages:
	scripts/install-packages build
