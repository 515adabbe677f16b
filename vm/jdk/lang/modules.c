#include "vm/jdk/lang/modules.h"

#include "gc/roots.h"
#include "vm/jdk/support.h"

void module_note_unnamed(Loader *loader)
{
    if (loader->unnamed_module == NULL && loader != &boot_loader)
        loader->unnamed_module =
            root_new_in(loader->group, JDK_FIELD(Ref, *loader->object, LANG(ClassLoader), "unnamedModule"));
}

Ref module_object_of(const Class *class)
{
    const Module *module = module_of(class);
    if (module != NULL)
        return *module->object;
    if (module_of(known.object) == NULL) /* java.base is yet to be defined. The library asserts that this is null. */
        return 0;
    module_note_unnamed(class->loader);
    Handle unnamed = class->loader->unnamed_module;
    return unnamed ? *unnamed : 0;
}

bool module_is_boot(const char *name)
{
    return strcmp(name, "java.base") == 0 || module_named(&boot_loader, symbol(name)) != NULL;
}

void module_print_home(Text *out, const Class *class)
{
    const Module *module = module_of(class);
    text_printf(out, module ? "module %s of loader " : "%s module of loader ", module ? module->name : "unnamed");
    if (class->loader == &boot_loader)
        text_add(out, "'bootstrap'");
    else
        string_print(out, jdk_get(*class->loader->object, "nameAndId").ref);
}

/* The mirrors that were made before there was any module. */
static void adopt_early_mirrors(const Module *java_base)
{
    for (uint32_t id = 1; id <= shape_last_id(); id++) {
        Ref mirror = *class_with_id(id)->mirror;
        if (mirror != 0)
            reference_store(&JDK_FIELD(Ref, mirror, LANG(Class), "module"), *java_base->object);
    }
}

static Loader *loader_of(Ref module) { return jdk_loader(JDK_FIELD(Ref, module, LANG(Module), "loader")); }

/* NULL for an unnamed module. */
static Module *record_of(Ref module)
{
    Ref name = JDK_FIELD(Ref, module, LANG(Module), "name");
    return name ? module_named(loader_of(module), string_to_symbol(name)) : NULL;
}

static Party party_of(Ref module)
{
    const Module *named = record_of(module);
    return named ? (Party)named : (Party)loader_of(module);
}

/* (module, is open, version, location, packages) */
NATIVE(define_module)
{
    Ref object = arguments[0].ref, version = arguments[2].ref, packages = arguments[4].ref;
    Module *module = module_define((Module){.object = root_new_in(loader_of(object)->group, object),
                                            .name = string_to_symbol(jdk_get(object, "name").ref),
                                            .version = version ? string_to_symbol(version) : NULL,
                                            .loader = loader_of(object),
                                            .is_open = arguments[1].i});
    for (int32_t i = 0; packages != 0 && i < array_length(packages); i++)
        module_add_package(module, string_to_symbol(ARRAY_ELEMENTS(Ref, packages)[i]));
    if (module == module_of(known.object))
        adopt_early_mirrors(module);
    return SLOT_VOID;
}

/* (module, what it reads or null) */
NATIVE(add_reads)
{
    Module *module = record_of(arguments[0].ref);
    if (module != NULL)
        module_add_reads(module, arguments[1].ref ? party_of(arguments[1].ref) : EVERY_UNNAMED_MODULE);
    return SLOT_VOID;
}

/* The arguments start with a module and one of its packages. */
static Slot export_to(const Slot *arguments, Party reader)
{
    const Module *module = record_of(arguments[0].ref);
    if (module != NULL)
        module_add_exports(module, string_to_symbol(arguments[1].ref), reader);
    return SLOT_VOID;
}

NATIVE(add_exports) { return export_to(arguments, party_of(arguments[2].ref)); }
NATIVE(add_exports_to_all) { return export_to(arguments, EVERY_MODULE); }
NATIVE(add_exports_to_unnamed) { return export_to(arguments, EVERY_UNNAMED_MODULE); }

NATIVE(set_boot_unnamed_module)
{
    boot_loader.unnamed_module = root_new(arguments[0].ref);
    return SLOT_VOID;
}

/* The modules that the library makes for proxies are in no layer. Nor does java.base record its own. */
bool module_is_in_image(const Module *module)
{
    return module != NULL && (module == module_of(known.object) || jdk_get(*module->object, "layer").ref != 0);
}

/* Given a package with slashes. */
NATIVE(boot_package_location)
{
    SCOPED_TEXT(text);
    descriptor_print_class_name(&text, string_to_symbol(arguments[0].ref));
    const Module *module = module_of_package(&boot_loader, symbol(text_chars(&text)));
    if (!module_is_in_image(module))
        return SLOT_VOID;
    text_clear(&text);
    text_printf(&text, "jrt:/%s", module->name);
    return slot_ref(string_from_utf8(self, text.chars));
}

/* The packages that the boot loader has loaded a class from. */
NATIVE(boot_package_names)
{
    Map names = {0};
    for (uint32_t id = 1, last = shape_last_id(); id <= last; id++) {
        const Class *class = class_with_id(id);
        if (class->loader == &boot_loader && class->file.name != NULL && module_is_in_image(module_of(class)))
            map_put_pointer(&names, symbol_intern(class->name, (size_t)(strrchr(class->name, '/') - class->name)),
                            class);
    }
    HANDLE(array, array_new_of(self, known.string, (int32_t)names.count));
    for (size_t i = 0, filled = 0; i < names.capacity && !has_failed(self); i++) {
        Ref name = names.entries[i].key ? string_from_symbol(self, (Symbol)names.entries[i].key) : 0;
        if (name != 0)
            reference_store(&ARRAY_ELEMENTS(Ref, *array)[filled++], name);
    }
    map_free(&names);
    return slot_ref(*array);
}

const NativeBinding jdk_module_natives[] = {
    {LANG(Module), "defineModule0", define_module},
    {LANG(Module), "addReads0", add_reads},
    {LANG(Module), "addExports0", add_exports},
    {LANG(Module), "addExportsToAll0", add_exports_to_all},
    {LANG(Module), "addExportsToAllUnnamed0", add_exports_to_unnamed},
    {"jdk/internal/loader/BootLoader", "setBootLoaderUnnamedModule0", set_boot_unnamed_module},
    {"jdk/internal/loader/BootLoader", "getSystemPackageLocation", boot_package_location},
    {"jdk/internal/loader/BootLoader", "getSystemPackageNames", boot_package_names},
    {0},
};
