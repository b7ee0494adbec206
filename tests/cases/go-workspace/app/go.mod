module example.test/app

require (
	example.test/lib v1.0.0
	example.test/log v1.0.0
)

replace example.test/log => example.test/fork v1.1.0
