import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A compilers course: tokenizes and parses formulas, evaluates their trees, and runs them on a stack machine. */
public class TinyLanguage {
    static final int ROUNDS = 700;
    static final int PUSH = 0, LOAD = 1, ADD = 2, SUB = 3, MUL = 4, LESS = 5, JUMP = 6, JUMP_IF_ZERO = 7, HALT = 8;
    static final List<String> VARIABLES = List.of("x", "count", "rate");
    static final String[] PRECEDENCE = {"<", "+-", "*"};

    enum Kind { NUMBER, NAME, SYMBOL, END }

    record Token(Kind kind, String text) {}

    interface Expr {
        int eval(Map<String, Integer> env);
    }

    record Num(int value) implements Expr {
        public int eval(Map<String, Integer> env) { return value; }
    }

    record Var(String name) implements Expr {
        public int eval(Map<String, Integer> env) { return env.get(name); }
    }

    record If(Expr test, Expr yes, Expr no) implements Expr {
        public int eval(Map<String, Integer> env) { return (test.eval(env) != 0 ? yes : no).eval(env); }
    }

    record Binary(char op, Expr left, Expr right) implements Expr {
        public int eval(Map<String, Integer> env) {
            int a = left.eval(env), b = right.eval(env);
            return switch (op) {
                case '+' -> a + b;
                case '-' -> a - b;
                case '*' -> a * b;
                default -> a < b ? 1 : 0;
            };
        }
    }

    private final List<Token> tokens = new ArrayList<>();
    private final int[] code = new int[2048], stack = new int[64];
    private int current, size;

    TinyLanguage(String source) {
        for (int pos = 0; pos < source.length(); ) {
            int start = pos;
            char c = source.charAt(pos++);
            if (Character.isWhitespace(c)) continue;
            Kind kind = c >= '0' && c <= '9' ? Kind.NUMBER : Character.isLetter(c) ? Kind.NAME : Kind.SYMBOL;
            while (kind != Kind.SYMBOL && pos < source.length() && Character.isLetterOrDigit(source.charAt(pos))) pos++;
            tokens.add(new Token(kind, source.substring(start, pos)));
        }
        tokens.add(new Token(Kind.END, "end"));
    }

    Expr parse(int level) {
        if (level == PRECEDENCE.length) return primary();
        Expr left = parse(level + 1);
        while (PRECEDENCE[level].contains(tokens.get(current).text())) {
            left = new Binary(tokens.get(current++).text().charAt(0), left, parse(level + 1));
        }
        return left;
    }

    Expr parseUntil(String closer) {
        Expr expr = parse(0);
        if (!tokens.get(current++).text().equals(closer)) throw new IllegalArgumentException("expected " + closer);
        return expr;
    }

    Expr primary() {
        Token token = tokens.get(current++);
        if (token.kind() == Kind.NUMBER) return new Num(Integer.parseInt(token.text()));
        return switch (token.text()) {
            case "(" -> parseUntil(")");
            case "if" -> new If(parseUntil("then"), parseUntil("else"), parseUntil("fi"));
            default -> new Var(token.text());
        };
    }

    /** Returns where the operand went, so that a jump can be patched. */
    int emit(int op, int operand) {
        code[size++] = op;
        code[size] = operand;
        return size++;
    }

    void compile(Expr expr) {
        if (expr instanceof Num n) {
            emit(PUSH, n.value());
        } else if (expr instanceof Var v) {
            emit(LOAD, VARIABLES.indexOf(v.name()));
        } else if (expr instanceof Binary b) {
            compile(b.left());
            compile(b.right());
            code[size++] = ADD + "+-*<".indexOf(b.op());
        } else if (expr instanceof If i) {
            compile(i.test());
            int toElse = emit(JUMP_IF_ZERO, 0);
            compile(i.yes());
            int toEnd = emit(JUMP, 0);
            code[toElse] = size;
            compile(i.no());
            code[toEnd] = size;
        }
    }

    int run(int... locals) {
        int pc = 0, sp = 0;
        while (true) {
            switch (code[pc++]) {
                case PUSH: stack[sp++] = code[pc++]; break;
                case LOAD: stack[sp++] = locals[code[pc++]]; break;
                case ADD: sp--; stack[sp - 1] += stack[sp]; break;
                case SUB: sp--; stack[sp - 1] -= stack[sp]; break;
                case MUL: sp--; stack[sp - 1] *= stack[sp]; break;
                case LESS: sp--; stack[sp - 1] = stack[sp - 1] < stack[sp] ? 1 : 0; break;
                case JUMP: pc = code[pc]; break;
                case JUMP_IF_ZERO: pc = stack[--sp] == 0 ? code[pc] : pc + 1; break;
                default: return stack[--sp];
            }
        }
    }

    static String invent(Random r, int depth) {
        if (depth <= 0) return r.nextBoolean() ? VARIABLES.get(r.nextInt(3)) : Integer.toString(r.nextInt(100));
        String a = invent(r, depth - 1), b = invent(r, depth - 1);
        if (r.nextInt(6) == 0) return "if x < " + invent(r, depth - 3) + " then " + a + " else " + b + " fi";
        return "(" + a + " " + "+-*".charAt(r.nextInt(3)) + " " + b + ")";
    }

    public static void main(String[] args) {
        Random random = new Random(6);
        long checksum = 0;
        for (int round = 0; round < ROUNDS; round++) {
            TinyLanguage program = new TinyLanguage(invent(random, 6));
            Expr tree = program.parseUntil("end");
            program.compile(tree);
            program.emit(HALT, 0);
            Map<String, Integer> env = new HashMap<>(Map.of("count", round, "rate", 7));
            for (int x = 0; x < 200; x++) {
                int value = program.run(x, round, 7);
                env.put("x", x);
                if (x % 4 == 0 && tree.eval(env) != value) throw new AssertionError("tree and machine disagree");
                checksum = checksum * 31 + value;
            }
        }
        System.out.println("values " + checksum);
    }
}
