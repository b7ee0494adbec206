class Node {
    void visit() {}

    void repaint() {}
}
