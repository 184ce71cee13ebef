"""Where the bundle starts."""

import os
import sys

from sheet.cli import main

if sys.platform == "linux":
    # These have done their work. Left set, they would give our libraries to a file manager that we open.
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")
    del os.environ["QT_PLUGIN_PATH"]
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

sys.exit(main())
