from cardlib.cli import main

main()
