package shop;

public class Line {
    private int price;
    private String note;

    public int getPrice() { return price; }
    public String getNote() { return note; }
    public void setNote(String note) { this.note = note; }
    public boolean isFree() { return price == 0; }
    public void each(java.util.function.Consumer<Line> action) {}
    public static Line of(int price) { return null; }
    public static Line of(String code) { return null; }
}
