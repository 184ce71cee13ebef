import sys

from sheet.cli import main

sys.exit(main())
