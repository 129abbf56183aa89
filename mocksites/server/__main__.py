"""The server's own process. `mocksites serve` becomes it, so that gevent is patched before anything else is loaded."""

if __name__ == "__main__":
    from gevent import monkey

    monkey.patch_all()

    from mocksites.server.launch import main

    main()
