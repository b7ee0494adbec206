package time;

public class Clock {
    public static void tick() {}
}
