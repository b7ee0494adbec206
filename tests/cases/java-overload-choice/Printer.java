import java.time.DayOfWeek;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.lib.Device;

class Base extends Device {
    void tag(String... tags) {}
}

class Printer extends Base {
    void tag(List<String> tags) {}

    void write(int code) {}

    void on(DayOfWeek... days) {}
    void on(Iterable<DayOfWeek> days) {}

    void run(Runnable task) {}
    <T> void run(Callable<T> task) {}

    static void show(String text) {}
    static void show(Printer printer) {}

    void send(String text) {}
    private void send(Integer code) {}

    void use(Device device) {
        tag("a"); // calls: Printer.java::Base.tag; never: Printer.java::Printer.tag
        write("text"); // external: org.lib.Device.write; never: Printer.java::Printer.write
        write(1); // calls: Printer.java::Printer.write
        on(DayOfWeek.MONDAY); // calls: Printer.java::Printer.on(DayOfWeek...)
        on(device.days()); // possible: Printer.java::Printer.on(DayOfWeek...); possible: Printer.java::Printer.on(Iterable); unresolved: on
        show(device.toString()); // calls: Printer.java::Printer.show(String)
        run(() -> { write(1); }); // calls: Printer.java::Printer.run(Runnable)
        run(() -> 1); // calls: Printer.java::Printer.run(Callable)
        Consumer<String> shown = Printer::show; // references: Printer.java::Printer.show(String)
    }
}
