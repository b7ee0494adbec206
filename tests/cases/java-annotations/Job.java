@interface Retry {
    int times() default 1;
}

class Job {
    static final int TRIES = 3;

    @Retry(times = TRIES) // references: Job.java::Retry; references: Job.java::Retry.times; references: Job.java::Job.TRIES; never: Job.java::Retry
    void run(Retry retry) {
        retry.times(); // calls: Job.java::Retry.times; never: Job.java::Job.times
    }

    void times() {}
}
