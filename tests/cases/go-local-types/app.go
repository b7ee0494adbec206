package app

type Runner interface{ Run() }

type Job struct{}

func (Job) Run() {}

type Task struct{}

func (Task) Run() {}

type Retry Job

func (Retry) Run() {}

type Jobs []*Job

type Level int

func (Level) Run() {}

const (
	Low Level = iota
	High
	factor = 2
)

func pair() (Job, *Task) { return Job{}, nil }

func Declared() {
	job, task := pair()
	job.Run() // calls: app.go::Job.Run; never: app.go::Task.Run
	if job := task; job != nil {
		job.Run() // calls: app.go::Task.Run; never: app.go::Job.Run
	}
	Retry(job).Run()                         // calls: app.go::Retry.Run; never: app.go::Job.Run
	(*Task).Run(task)                        // calls: app.go::Task.Run
	new(Task).Run()                          // calls: app.go::Task.Run
	append(make(Jobs, 0), &job)[1:][0].Run() // calls: app.go::Job.Run
	(factor * High).Run()                    // calls: app.go::Level.Run
	var runner Runner = job
	runner, other := task, job
	runner.Run() // calls: app.go::Runner.Run
	other.Run()  // calls: app.go::Job.Run
}

func Containers(byTask map[Task]Jobs, queue chan Task) {
	for task, jobs := range byTask {
		task.Run()    // calls: app.go::Task.Run; never: app.go::Job.Run
		jobs[0].Run() // calls: app.go::Job.Run; never: app.go::Task.Run
	}
	for task := range queue {
		task.Run() // calls: app.go::Task.Run
	}
	select {
	case task, ok := <-queue:
		if ok {
			task.Run() // calls: app.go::Task.Run
		}
	}
}

func Narrowed(runner Runner) {
	switch r := runner.(type) {
	case *Job:
		r.Run() // calls: app.go::Job.Run; never: app.go::Task.Run
	case Task, Retry:
		r.Run() // calls: app.go::Runner.Run
	}
	if task, ok := runner.(Task); ok {
		task.Run() // calls: app.go::Task.Run; never: app.go::Job.Run
	}
}
