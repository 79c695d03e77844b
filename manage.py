#!/usr/bin/env python
from alaska_site.cli import main

if __name__ == "__main__":
    main()
