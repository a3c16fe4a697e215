#!/usr/bin/env python3
"""Tries each artifact of `make release` as its user would. Needs root.

    release.py [OLD.deb]    the package to upgrade from, in place of the new one itself
"""

import hashlib
import json
import re
import shutil
import sys
import tarfile
from urllib.request import urlopen

from agent_box import Box
from agent_lab import ROOT, BerthApi, Node, Process, berth_server, need_root, run, scratch, see
from control_plane import free_port

PACKAGES = ROOT / "build" / "package"
STATE = "/var/lib/private/berth-server"


def artifact(pattern):
    (found,) = PACKAGES.glob(pattern)
    return found


def check_checksums_and_notices():
    listed = run("sha256sum", "--check", "SHA256SUMS", cwd=PACKAGES).splitlines()
    see("each of the five artifacts has its checksum", lambda: len(listed) == 5)
    with tarfile.open(artifact("*.tgz")) as package:
        see("the npm package has its notices", lambda: b"@codemirror/view" in package.extractfile("package/NOTICES").read())


def check_tarball(folder):
    tarball, manifest = artifact("*.tar.gz"), artifact("krew.yaml").read_text()
    run("tar", "-xf", tarball, "-C", folder)
    assert hashlib.sha256(tarball.read_bytes()).hexdigest() in manifest
    program = folder / re.search(r"bin: (\S+)", manifest)[1]
    assert "OpenSSL" in (program.parents[1] / "share/doc/berth/NOTICES").read_text()

    bare = folder / "bare"
    bare.mkdir()
    shutil.copy(program, bare)
    manifests = "\n---\n".join((ROOT / "docs" / "examples" / name).read_text() for name in ("cluster.yaml", "api.yaml"))
    answer = run("sh", "-c", 'chroot "$0" /berth explain api -f -; [ $? = 3 ]', bare, input=manifests)
    see("the program explains a pod in a root that holds nothing else", lambda: "0 of 3 nodes fit" in answer)

    with berth_server(folder / "data") as (_, api):
        (bare / "kubeconfig").write_text((folder / "data" / "admin.kubeconfig").read_text().replace(
            "server: ", "tls-server-name: 127.0.0.1\n    server: ").replace("//127.0.0.1", "//api.test"))
        (bare / "etc").mkdir()
        (bare / "etc" / "hosts").write_text("127.0.0.1 api.test\n")
        (bare / "etc" / "nsswitch.conf").write_text("hosts: myhostname [UNAVAIL=return] files\n")
        see("there it looks up a name, and speaks TLS",
            lambda: "Namespace" in run("chroot", bare, "/berth", "snapshot", "--kubeconfig", "/kubeconfig"))

    # As krew installs it.
    (folder / "kubectl-berth").symlink_to(program)
    kubectl, port = run(ROOT / "scripts" / "tool-path", "kubectl"), free_port()
    with Process("env", f"PATH={folder}", f"HOME={folder}", kubectl, "berth", "sandbox", "--port", port) as sandbox:
        see("kubectl berth starts", lambda: "Open http" in sandbox.log())
        see("it serves the site", lambda: urlopen(f"http://127.0.0.1:{port}/sandbox").read().startswith(b"<!DOCTYPE html>"))
    return program


def check_image(folder):
    """As the DaemonSet runs it: not root, with no capability, and with the host read-only at /host."""
    (folder / "layout").mkdir()
    run("tar", "-xf", artifact("*.oci.tar"), "-C", folder / "layout")
    reference = re.search(r"image: (\S+)", (ROOT / "agent" / "packaging" / "fleet.yaml").read_text())[1]
    run("umoci", "unpack", "--image", f"{folder}/layout:{reference}", folder / "bundle")
    file = folder / "bundle" / "config.json"
    config = json.loads(file.read_text())
    assert config["process"]["user"]["uid"] == 65532
    config["process"].update(terminal=False, capabilities={})
    config["process"]["args"] += ["agent", "--once", "--beside-kubelet", "--host-root=/host", "--root-dir=/dev/shm",
                                  "--eviction-hard=pid.available<1", "-o", "json"]
    config["root"]["readonly"] = True
    config["linux"].pop("resources", None)
    config["mounts"] = [mount for mount in config["mounts"] if mount["type"] != "cgroup"]
    config["mounts"] += [{"destination": f"/host/{name}", "source": f"/{name}", "type": "bind", "options": ["rbind", "ro"]}
                         for name in ("proc", "sys")]
    file.write_text(json.dumps(config))
    try:
        answer = json.loads(run("crun", "--root", folder / "crun", "--cgroup-manager=disabled",
                                "run", "--bundle", folder / "bundle", folder.name))
    except RuntimeError as error:
        if "hybrid mode not supported" not in str(error):
            raise
        print("SKIPPED  the image unpacks, but crun does not run on a host that mixes both versions of cgroups", flush=True)
        return
    see("the image runs agent --once under crun, and reads every signal",
        lambda: not any(signal.get("failure") for signal in answer["signals"]))


def check_debian_package(old, portable):
    new = artifact("*.deb")
    with Box(old or new) as box:
        box.write("/etc/berth/server.env", f"BERTH_SERVE_FLAGS=--listen 127.0.0.1:{free_port()}\n")
        box.run("systemctl", "enable", "--now", "berth-server")
        api = BerthApi(box.run("cat", f"{STATE}/admin.kubeconfig"))
        box.start_agent("h1", api.host_kubeconfig("h1"), maxPods=7)
        box.run("systemctl", "enable", "berth-agent")
        uid = see("the agent joins", lambda: Node(api, "h1").json().get("metadata", {}).get("uid"))
        settings = box.run("cat", "/etc/berth/agent.yaml", "/etc/berth/server.env")

        def check_restarted(what, last_run):
            api.local.connection = None
            see(what, lambda: box.agent("InvocationID") != last_run and "Joined" in box.agent("StatusText"))
            assert Node(api, "h1").json()["metadata"]["uid"] == uid
            assert box.run("cat", "/etc/berth/agent.yaml", "/etc/berth/server.env") == settings
            assert box.run("systemctl", "is-enabled", "berth-agent", "berth-server").split() == ["enabled"] * 2

        box.copy(new, "/srv/new.deb")
        last_run = box.agent("InvocationID")
        box.run("dpkg", "--force-confdef", "-i", "/srv/new.deb")
        check_restarted("an upgrade keeps the settings, the keys and the objects", last_run)
        last_run = box.agent("InvocationID")
        box.run("dpkg", "--remove", "berth")
        assert "berth" not in box.run("ps", "-e", "-o", "comm=")
        box.run("dpkg", "-i", "/srv/new.deb")
        check_restarted("so does a reinstall, and the units stay enabled", last_run)

        box.copy(portable, "/usr/bin/berth")
        last_run = box.agent("InvocationID")
        box.run("systemctl", "restart", "berth-server", "berth-agent")
        check_restarted("the portable program runs under the same units", last_run)
        see("its journal entries have fields", lambda: "Joined as node h1" in box.journal("BERTH_NODE=h1"))

        box.run("dpkg", "--purge", "berth")
        see("a purge leaves no key and no unit", lambda: not box.run("find", "/etc", "/usr", "/var/lib", "-iname", "berth*"))


def main():
    need_root()
    check_checksums_and_notices()
    with scratch() as folder:
        portable = check_tarball(folder)
        check_image(folder)
        check_debian_package(sys.argv[1] if len(sys.argv) > 1 else None, portable)


if __name__ == "__main__":
    main()
