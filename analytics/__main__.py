from analytics.cli.app import main

main()
