from codegraph_cli import main

main()
