from isebench_worker.cli.main import main

main()
