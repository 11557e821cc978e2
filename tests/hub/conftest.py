"""A Hub on loopback, with just the calls that the real clients make to create, upload and download."""

import base64
import hashlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import pytest

COMMIT = "1" * 40


class Hub(BaseHTTPRequestHandler):
    def reply(self, body, status=200, **headers):
        content = body if isinstance(body, bytes) else json.dumps(body).encode()
        if bounds := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            content, status = content[int(bounds[1]) : int(bounds[2] or len(content)) + 1], 206
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def route(self):
        path = unquote(urlsplit(self.path).path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        repos, blobs = self.server.repos, self.server.blobs
        if path == "/api/validate-yaml":
            return self.reply({})
        if path == "/api/repos/create":
            request = json.loads(body)
            name = f"{request['organization']}/{request['name']}"
            private = request.get("private") or request.get("visibility") == "private"
            repos.setdefault(name, {"private": bool(private), "files": {}})
            return self.reply({"url": f"{self.server.url}/{name}"})
        if path.startswith("/blobs/"):
            blobs[path.removeprefix("/blobs/")] = body
            return self.reply({})
        match = re.fullmatch(
            r"(?:/api)?(?:/models|/datasets|/spaces)?/([\w-]+/[\w-]+)(?:\.git)?/?([\w-]*)/?[^/]*/?(.*)", path
        )
        if not match or match[1] not in repos:
            return self.reply({}, 404, X_Error_Code="RepoNotFound")
        return self.in_repo(match[1], match[2], match[3], body)

    def in_repo(self, name, call, rest, body):
        repo = self.server.repos[name]
        files = repo["files"]
        if call == "preupload":
            paths = [file["path"] for file in json.loads(body)["files"]]
            modes = {path: "lfs" if path.endswith((".parquet", ".safetensors")) else "regular" for path in paths}
            return self.reply(
                {"files": [{"path": path, "uploadMode": modes[path], "shouldIgnore": False} for path in paths]}
            )
        if call == "info":
            objects = json.loads(body)["objects"]
            actions = [{"actions": {"upload": {"href": f"{self.server.url}/blobs/{one['oid']}"}}} for one in objects]
            return self.reply({"objects": [one | action for one, action in zip(objects, actions, strict=True)]})
        if call == "commit":
            for line in map(json.loads, body.splitlines()):
                if file := line["key"] != "header" and line["value"]:
                    files[file["path"]] = self.server.blobs.get(file.get("oid")) or base64.b64decode(file["content"])
            return self.reply({"commitUrl": f"{self.server.url}/{name}/commit/{COMMIT}", "commitOid": COMMIT})
        if call == "resolve" and rest in files:
            return self.reply(files[rest], X_Repo_Commit=COMMIT, ETag=hashlib.sha1(files[rest]).hexdigest())
        if call in ("", "revision"):
            siblings = [{"rfilename": path} for path in files]
            return self.reply({"id": name, "sha": COMMIT, "private": repo["private"], "siblings": siblings})
        entries = [{"type": "file", "path": path, "size": len(data), "oid": COMMIT} for path, data in files.items()]
        entries += [{"type": "directory", "path": "data", "oid": COMMIT}] * any("data/" in path for path in files)
        if call == "paths-info":
            return self.reply(
                [entry for entry in entries if re.search(f"={entry['path']}(&|$)", unquote(body.decode()))]
            )
        if call == "tree" and (
            below := [entry for entry in entries if entry["path"].startswith(f"{rest}/".lstrip("/"))]
        ):
            return self.reply(below)
        return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=COMMIT)

    do_GET = do_HEAD = do_POST = do_PUT = route

    def log_message(self, *args):
        pass


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.repos, server.blobs, server.url = {}, {}, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
