import sys

from danseo.cli import main

sys.exit(main())
