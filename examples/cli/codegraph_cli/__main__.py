from codegraph_cli import main

main(prog_name="codegraph")
