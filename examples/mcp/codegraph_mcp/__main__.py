from codegraph_mcp import main

main(prog_name="codegraph-mcp")
