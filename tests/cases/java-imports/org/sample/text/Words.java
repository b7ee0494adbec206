package org.sample.text;

public class Words {
    public static final int LIMIT = 80;

    public static String trim(String text) {
        return text;
    }

    public static String pad(String text) {
        return text;
    }
}
