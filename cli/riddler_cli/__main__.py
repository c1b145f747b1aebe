from riddler_cli.main import main

main(prog_name="riddler")
