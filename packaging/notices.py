"""The licences of all that the bundle carries, gathered from where each part came."""

import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from pruning import Entry

HERE = Path(__file__).resolve().parent
PACKAGES = ("filelock", "msgspec", "platformdirs", "pypdf", "tomli-w", "pyinstaller")


def _python_licence() -> Path:
    return Path(sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")) / "LICENSE.txt"


def _package_licence(name: str) -> Path:
    files = distribution(name).files or []
    found = next(file for file in files if ".dist-info" in str(file) and file.name.startswith(("LICEN", "COPYING")))
    return Path(found.locate())


def _system_packages(binaries: list[Entry]) -> dict[str, str]:
    """The Debian package and version of each library that came from the system."""
    if sys.platform != "linux":
        return {}
    files = [Path(source).resolve() for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))]
    if not shutil.which("dpkg-query"):
        print("Not a Debian system: the licences of its libraries are left out. Do not pass this bundle on.")
        return {}
    owners = {_ask_dpkg("--search", f"*/{file.parent.name}/{file.name}").partition(":")[0] for file in files}
    return {owner: _ask_dpkg("--show", "--showformat=${Version}", owner) for owner in sorted(owners)}


def _ask_dpkg(*words: str) -> str:
    return subprocess.run(["dpkg-query", *words], capture_output=True, text=True, check=True).stdout


def write_notices(folder: Path, binaries: list[Entry]) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(HERE / "licences", folder)
    system = _system_packages(binaries)
    parts = {
        f"Python {sys.version.split()[0]}": ("python", _python_licence()),
        "The typefaces Inter and Vollkorn": ("fonts", HERE.parent / "resources/fonts/OFL.txt"),
        **{f"{name} {distribution(name).version}": (name, _package_licence(name)) for name in PACKAGES},
        **{f"{name} {system[name]}": (name, Path(f"/usr/share/doc/{name}/copyright")) for name in system},
    }
    shutil.copy(HERE.parent / "LICENSE", folder / "woundsheet.txt")
    for name, source in parts.values():
        shutil.copy(source, folder / f"{name}.txt")
    if system:  # Debian's notices refer to these for the full terms
        shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    index = folder / "README.txt"
    listing = "".join(f"{title}: {name}.txt\n" for title, (name, _) in parts.items())
    index.write_text(index.read_text("utf-8").format(qt=distribution("PySide6-Essentials").version) + listing, "utf-8")
    return folder
