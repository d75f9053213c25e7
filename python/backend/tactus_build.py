"""The build backend for pip: CMake builds the extension module, and this packs it as a wheel.

It uses build/, as scripts/run does, so only the binding is compiled once the command exists.
"""
import base64
import hashlib
import re
import subprocess
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

PROJECT = tomllib.loads(Path("pyproject.toml").read_text())["project"]
VERSION = re.findall(r"project\(Tactus VERSION (\S+)", Path("CMakeLists.txt").read_text())[0]
STEM = f"{PROJECT['name']}-{VERSION}"
METADATA = (f"Metadata-Version: 2.2\nName: {PROJECT['name']}\nVersion: {VERSION}\n"
            f"Summary: {PROJECT['description']}\nLicense: {PROJECT['license']['text']}\n"
            f"Requires-Python: {PROJECT['requires-python']}\n")


def build_extension() -> Path:
    headers = sysconfig.get_path("include")
    subprocess.run(["cmake", "-B", "build", "-G", "Ninja", f"-DTACTUS_PYTHON_HEADERS={headers}"],
                   check=True)
    subprocess.run(["cmake", "--build", "build", "--target", "tactus_python"], check=True)
    return Path("build/python/_core.so")


def format_record(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    interpreter = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    tag = f"{interpreter}-{interpreter}{sys.abiflags}-{sysconfig.get_platform().replace('-', '_')}"
    info = f"{STEM}.dist-info"
    files = {f"tactus/{path.name}": path.read_bytes()
             for path in sorted(Path("python/tactus").iterdir()) if path.is_file()}
    files[f"tactus/_core{sysconfig.get_config_var('EXT_SUFFIX')}"] = build_extension().read_bytes()
    files[f"{info}/LICENSE"] = Path("LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: {__name__}\nRoot-Is-Purelib: false\nTag: {tag}\n").encode()
    record = "".join(format_record(*file) for file in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel_name = f"{STEM}-{tag}.whl"
    with zipfile.ZipFile(Path(wheel_directory, wheel_name), "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return wheel_name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    name = f"{STEM}.tar.gz"
    subprocess.run(["git", "archive", f"--prefix={STEM}/", "-o", Path(sdist_directory, name),
                    f"--add-virtual-file={STEM}/PKG-INFO:{METADATA}", "HEAD"], check=True)
    return name
