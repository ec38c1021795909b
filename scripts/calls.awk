# Reads preprocessed C++ with its #defines, and prints "header name" for each function, class and
# macro that compat/ declares there. A class's public methods are printed as Class::Method.

function is_no_call(name) {
    if (name ~ /^asc_/) return name ~ /^asc_compat/ || header !~ /^(c_api|simt|kernel\/debug)/
    return name ~ /^(ASC_.*|static_assert|decltype|alignas|noexcept|void|__asm__|__attribute__)$/
}

function emit(name) {
    if (!hidden[depth] && !is_no_call(name)) print header, name
}

# The first name before a parenthesis, unless the statement is an assignment or goes on from a
# constructor's initialisers.
function function_name(    i, angles) {
    if (word[1] ~ /^(,|typedef|using|friend)$/) return ""
    for (i = 1; i < words; i++) {
        angles += (word[i] == "<") - (word[i] == ">")
        if (angles) continue
        if (word[i] == "=" || word[i] == "operator") return ""
        if (word[i + 1] == "()" && word[i] ~ /^[A-Za-z_]/ && !is_no_call(word[i]))
            return word[i - 1] ~ /^[~:]$/ ? "" : word[i]
    }
    return ""
}

# The place of `class` or `struct` outside a template's parameters.
function class_keyword(    i, angles) {
    for (i = 1; i < words; i++) {
        angles += (word[i] == "<") - (word[i] == ">")
        if (!angles && word[i] ~ /^(class|struct)$/ && word[i - 1] != "enum") return i
    }
    return 0
}

function declare(name,    class) {
    class = class_of[depth]
    if (name == "" || name == class) return
    if (class == "") return emit(name)
    if (!is_public[depth] || name !~ /^[A-Z]/) return
    methods[class] = methods[class] " " name
    emit(class "::" name)
}

# Our own base classes are hidden, and so their methods are shown with each heir.
function inherit(at,    i, count, each, k) {
    for (i = at + 2; i <= words; i++) {
        if (!(word[i] in is_hidden_class)) continue
        count = split(methods[word[i]], each, " ")
        for (k = 1; k <= count; k++) declare(each[k])
    }
}

function open_scope(    name, at) {
    name = function_name()
    at = name == "" ? class_keyword() : 0
    if (word[1] == "namespace" || word[2] == "namespace" || (word[1] == "extern" && words == 1)) {
        hidden[depth + 1] = hidden[depth] || word[2] == "asc_compat"
        class_of[++depth] = ""
    } else if (at && class_of[depth] == "") {
        hidden[depth + 1] = hidden[depth]
        class_of[++depth] = word[at + 1]
        if (hidden[depth]) is_hidden_class[word[at + 1]]
        is_public[depth] = 1
        inherit(at)
        is_public[depth] = word[at] == "struct"
    } else {
        declare(name)
        braces = 1
    }
}

function take(token) {
    if (braces) {
        braces += (token == "{") - (token == "}")
    } else if (parentheses) {
        parentheses += (token == "(") - (token == ")")
    } else if (token == "(") {
        parentheses = 1
        word[++words] = "()"
    } else if (token == ":" && words == 1 && word[1] ~ /^(public|protected|private)$/) {
        is_public[depth] = word[1] == "public"
        words = 0
    } else if (token ~ /^[{};]$/) {
        if (token == "{") open_scope()
        else if (token == ";") declare(function_name())
        else depth--
        split("", word)
        words = 0
    } else {
        word[++words] = token
    }
}

BEGIN { depth = 0 }

/^# [0-9]+ "/ {
    header = $3
    is_compat = index(header, "\"" root) == 1 && substr(header, length(root)) !~ /\/asccpu\//
    header = is_compat && match(header, /[^\/]+\/[^\/]+\.h"/) ? substr(header, RSTART, RLENGTH - 1) : ""
    next
}
header == "" { next }
/^#define [A-Za-z_0-9]+\(/ {
    name = substr($2, 1, index($2, "(") - 1)
    if (!is_no_call(name)) print header, name
}
/^#/ { next }
{
    gsub(/'(\\.|[^'\\])'|"(\\.|[^"\\])*"/, " ")
    gsub(/->|<<|[<=!]=/, " ")
    gsub(/[^A-Za-z_0-9 ]/, " & ")
    for (field = 1; field <= NF; field++) take($field)
}
