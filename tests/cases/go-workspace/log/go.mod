module example.test/log
