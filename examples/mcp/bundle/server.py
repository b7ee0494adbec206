"""What the client runs, once it has installed the bundle's wheels."""

from codegraph_mcp import main

if __name__ == "__main__":
    main()
