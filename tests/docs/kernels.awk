# Turns each diff block of docs/checker.md into a faulty kernel and a fixed one.
function kernel(body) {
    findings[count + 0] = finding
    printf "static void kernel_%d(void *args)\n{\n    SCENE(args);\n", count++
    printf "#line 1 \"kernel.c\"\n%s}\n", body
}

BEGIN { print "#include \"tests/docs/scene.h\"" }
/^### / { finding = $2 }
/^```diff$/ { inside = 1; faulty = fixed = ""; next }
inside && /^```$/ { inside = 0; kernel(faulty); kernel(fixed) }
inside && !/^\+/ { faulty = faulty substr($0, 2) "\n" }
inside && !/^-/ { fixed = fixed substr($0, 2) "\n" }
END {
    printf "const example examples[] = {"
    for (i = 0; i < count; i++)
        printf "{\"%s\", kernel_%d}, ", findings[i], i
    print "{NULL, NULL}};"
}
