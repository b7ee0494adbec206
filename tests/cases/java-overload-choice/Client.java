class Client {
    void use(Printer printer) {
        printer.send(null); // calls: Printer.java::Printer.send(String); never: Printer.java::Printer.send(Integer)
    }
}
