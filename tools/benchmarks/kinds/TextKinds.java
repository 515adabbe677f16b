/** Strings. */
class TextKinds extends Group {
    void define() {
        String text = "interned ".repeat(1000).intern();
        kind("intern-long", round -> text.intern().length());
    }
}
