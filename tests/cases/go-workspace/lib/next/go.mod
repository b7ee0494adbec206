module example.test/lib/v2
