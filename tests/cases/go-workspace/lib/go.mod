module example.test/lib
