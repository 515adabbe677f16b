#include "interpreter/translate/fuse.h"

/* The fusions as a tree. Node 0 is the root, and an edge is keyed by its node and its step. */
static Map edges;
static VECTOR(Handler) nodes;

static uintptr_t edge_key(size_t node, uint32_t step) { return node * OP_AND_VARIANT(OP_COUNT, PLAIN) + step; }

static void build_tree(void)
{
    VECTOR_PUSH(&nodes, NULL);
    for (const Fusion *fusion = handlers.fusions; fusion < handlers.fusions + handlers.fusion_count; fusion++) {
        size_t node = 0;
        for (int i = 0; i < LONGEST_FUSION && fusion->steps[i] != 0; i++) {
            uintptr_t key = edge_key(node, fusion->steps[i]);
            node = map_get(&edges, key);
            if (node == 0) {
                node = nodes.count;
                map_put(&edges, key, node);
                VECTOR_PUSH(&nodes, NULL);
            }
        }
        nodes.items[node] = handlers.fused[fusion - handlers.fusions];
    }
}

/* 0 if no fusion goes on that way. */
static size_t follow(size_t node, Op op, Variant variant)
{
    if (nodes.count == 0)
        build_tree();
    return op == OP_resolve ? 0 : map_get(&edges, edge_key(node, OP_AND_VARIANT(op, variant)));
}

bool has_handler(Op op, Variant variant)
{
#ifdef MARKVM_COUNT_OPS
    return true; /* The counts are of what is wanted, and the plain handlers run. */
#else
    size_t node = follow(0, op, variant);
    return variant == PLAIN || nodes.items[node] != NULL;
#endif
}

/* Each instruction gets the longest fusion that starts with it. The others in it keep theirs, for a jump may land
 * there. */
void fuse(Instruction *code, size_t count)
{
    const Site *sites = site_of(code);
    for (size_t first = 0; first < count; first++) {
        size_t node = 0;
        for (size_t i = first; i < count && (node = follow(node, sites[i].op, sites[i].variant)) != 0; i++)
            if (nodes.items[node] != NULL)
                atomic_init(&code[first].run, nodes.items[node]);
    }
}
