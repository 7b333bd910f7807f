# PyInstaller's recipe, for all three systems. Its one argument is the folder that holds the icons and papers.
import sys
from importlib import metadata
from pathlib import Path

from packaging.version import Version
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from fpschess import __version__
from fpschess.packaged import APP, LIBRARY_FOLDER, SYSTEM
from fpschess.render.flat.fonts import FILES as FONT_FILES
from installer.papers import ROOT

WORK = Path(sys.argv[1])
DOCUMENT_TYPE = "org.fpschess.replay"
# What a library would use if it were there, and the tools beside it in the environment.
UNWANTED = ["PIL", "hypothesis", "mypy", "pygments", "pytest", "readline", "rich", "setuptools", "tkinter"]
# Linux's other libraries stay the system's own: its graphics driver would not load beside our older ones.
NOT_ON_EVERY_LINUX = ["libcrypto.*", "libffi.*", "libsqlite3.*", "libssl.*"]

analysis = Analysis(
    [str(ROOT / "installer" / "entry.py")],
    pathex=[str(ROOT)],
    # These are imported by name, or from compiled code.
    hiddenimports=[
        *(
            name
            for each in ("fpschess", "glcontext", "openskill", "zeroconf")
            for name in collect_submodules(each)
        ),
        *(file.name.partition(".")[0] for file in metadata.files("openskill") if "__mypyc" in file.name),
    ],
    datas=[
        *collect_data_files("assets"),
        *collect_data_files("signaling"),
        *((file, "font_source_sans_pro/files") for file in FONT_FILES.values()),
        *([(str(WORK / "papers"), ".")] if SYSTEM == "macos" else []),
    ],
    excludes=UNWANTED,
    runtime_hooks=[str(ROOT / "installer" / "first.py")],
    module_collection_mode={"chess": "pyz+py", "zeroconf": "pyz+py"},
)


def program(name, **options):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        contents_directory=LIBRARY_FOLDER,
        upx=False,
        **options,
    )


def windows_program(name, description, console):
    """The description is what the firewall and the task manager call it."""
    from PyInstaller.utils.win32 import versioninfo as v

    numbers = (*Version(__version__).release, 0)
    texts = {
        "FileDescription": description,
        "FileVersion": __version__,
        "ProductName": "FPS Chess",
        "ProductVersion": __version__,
    }
    english = v.StringTable("040904B0", [v.StringStruct(*each) for each in texts.items()])
    version = v.VSVersionInfo(
        v.FixedFileInfo(numbers, numbers),
        [v.StringFileInfo([english]), v.VarFileInfo([v.VarStruct("Translation", [0x409, 1200])])],
    )
    return program(name, console=console, version=version, icon=str(WORK / "fpschess.ico"))


modules = PYZ(analysis.pure)
if SYSTEM == "windows":
    # PyInstaller drops this library because numpy has one of the same name, and the window then crashes.
    analysis.binaries += [
        (str(Path(file)), str(file.locate()), "BINARY")
        for file in metadata.files("pyglm")
        if file.suffix == ".dll"
    ]
    # Windows 10 has its own C library, and takes no other.
    analysis.binaries = [
        each for each in analysis.binaries if not each[0].startswith(("api-ms-", "ucrtbase"))
    ]
    programs = [
        windows_program("FPS Chess", "FPS Chess", console=False),
        windows_program("fpschess", "FPS Chess (console)", console=True),
    ]
else:
    programs = [program("fpschess", console=SYSTEM == "linux")]
if SYSTEM == "linux":
    analysis.exclude_system_libraries(NOT_ON_EVERY_LINUX)
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="fpschess", upx=False)

if SYSTEM == "macos":
    BUNDLE(
        folder,
        name=APP,
        icon=str(WORK / "fpschess.icns"),
        bundle_identifier="org.fpschess.game",
        version=__version__,
        info_plist={
            # SDL hands an opened document to the window as a dropped file.
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "FPS Chess game",
                    "CFBundleTypeIconFile": "fpschess.icns",
                    "CFBundleTypeRole": "Viewer",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [DOCUMENT_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": DOCUMENT_TYPE,
                    "UTTypeDescription": "FPS Chess game",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["fpschess"]},
                }
            ],
            "LSApplicationCategoryType": "public.app-category.board-games",
            "LSEnvironment": {"FPSCHESS_NO_CONSOLE": "1"},
            "NSBonjourServices": ["_fpschess._tcp"],
            "NSHighResolutionCapable": True,
            "NSLocalNetworkUsageDescription": "FPS Chess finds and plays your friends on this network.",
        },
    )
