/** Switches over patterns, which need JDK 21. */
class PatternKinds extends Group {
    sealed interface Term {}
    record Constant(int value) implements Term {}
    record Negation(Term of) implements Term {}
    record Sum(Term left, Term right) implements Term {}
    record Product(Term left, Term right) implements Term {}

    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    static int valueOf(Term term) {
        return switch (term) {
            case Constant(int value) -> value;
            case Negation(Term of) -> -valueOf(of);
            case Sum(Term left, Term right) -> valueOf(left) + valueOf(right);
            case Product(Term left, Term right) -> valueOf(left) * valueOf(right);
        };
    }

    void define() {
        Term term = new Sum(new Product(new Constant(6), new Constant(7)), new Negation(new Constant(2)));
        kind("records", round -> valueOf(term));
        Object[] things = {"text", 1, 200, 2.0, new int[0], 'c', new StringBuilder(), null};
        kind("types", round -> switch (things[round & 7]) {
            case null -> 0;
            case Integer number when number > 100 -> 1;
            case Number number -> number.intValue();
            case String text -> text.length();
            case int[] numbers -> numbers.length;
            default -> 2;
        });
        Suit[] suits = Suit.values();
        kind("enum", round -> switch (suits[round & 3]) {
            case CLUBS -> 1;
            case SPADES -> 2;
            case Suit other -> other.ordinal();
        });
    }
}
