dependencies { implementation(project(":old")) }
