/* asccpu._native: the library's calls, with the GIL released. _native.pyi has their types. */
#include "python/native/pieces.h"

#define TENSOR(name) to_tensor, &(name)

/* Ends a call that PyEval_SaveThread() began. */
static PyObject *finish(PyThreadState *thread, asc_status status)
{
    PyEval_RestoreThread(thread);
    return succeeded(status) ? Py_NewRef(Py_None) : NULL;
}

/* The second input is None for pdist. */
static bool take_second_input(PyObject *layout, int square, distance_call *call)
{
    call->kind = layout != Py_None ? RESULT_CDIST : square ? RESULT_SQUARE : RESULT_CONDENSED;
    return layout == Py_None || to_tensor(layout, &call->b);
}

static PyObject *distances_shape(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    distance_call call;
    PyObject *b;
    int square;
    if (!PyArg_ParseTuple(arguments, "O&Op", TENSOR(call.a), &b, &square) ||
        !take_second_input(b, square, &call) || !succeeded(infer_distances(&call, &call.out)))
        return NULL;
    return shape_of(&call.out);
}

static PyObject *distances(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    distance_call call;
    PyObject *b;
    int square;
    long long row = -1, column = 0;
    if (!PyArg_ParseTuple(arguments, "O&OpO&O&O&O&|LL", TENSOR(call.a), &b, &square, to_distance,
                          &call.distance, TENSOR(call.out), to_form, &call.form, to_options,
                          &call.options, &row, &column) ||
        !take_second_input(b, square, &call))
        return NULL;
    if (call.form == ASC_FORM_STAGED && call.kind != RESULT_CONDENSED)
        return PyErr_Format(PyExc_ValueError, "pdist: a square result has no staged form");
    call.whole = row < 0;
    call.first[0] = call.whole ? 0 : (uint64_t)row;
    call.first[1] = (uint64_t)column;
    return distances_in_pieces(&call) ? Py_NewRef(Py_None) : NULL;
}

static asc_tensor *allocate_tensors(uint64_t count)
{
    asc_tensor *tensors = PyMem_Calloc(count, sizeof *tensors);
    if (!tensors)
        PyErr_NoMemory();
    return tensors;
}

static PyObject *list_split_shapes(const asc_tensor *x, const asc_split_params *params)
{
    uint64_t count;
    if (!succeeded(asc_split_infer(x, params, NULL, 0, &count)))
        return NULL;
    asc_tensor *outputs = allocate_tensors(count);
    PyObject *shapes = NULL;
    if (outputs && succeeded(asc_split_infer(x, params, outputs, count, &count)))
        shapes = PyList_New((Py_ssize_t)count);
    for (uint64_t i = 0; shapes && i < count; i++) {
        PyObject *shape = shape_of(&outputs[i]);
        if (!shape || PyList_SetItem(shapes, (Py_ssize_t)i, shape) != 0)
            Py_CLEAR(shapes);
    }
    PyMem_Free(outputs);
    return shapes;
}

static PyObject *split_shapes(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    asc_tensor x;
    asc_split_params params = {0};
    PyObject *shapes = NULL;
    if (PyArg_ParseTuple(arguments, "O&O&O&", TENSOR(x), to_cuts, &params, to_clamped_integer,
                         &params.axis))
        shapes = list_split_shapes(&x, &params);
    PyMem_Free((void *)params.indices);
    return shapes;
}

static PyObject *split_into(const asc_tensor *x, const asc_split_params *params, PyObject *layouts,
                            asc_form form, const asc_launch_options *options)
{
    const Py_ssize_t count = PyList_GET_SIZE(layouts);
    asc_tensor *outputs = allocate_tensors((uint64_t)count);
    bool converted = outputs != NULL;
    for (Py_ssize_t i = 0; converted && i < count; i++)
        converted = to_tensor(PyList_GET_ITEM(layouts, i), &outputs[i]);
    PyObject *result = NULL;
    if (converted) {
        PyThreadState *thread = PyEval_SaveThread();
        result = finish(thread, asc_split(x, params, outputs, (uint64_t)count, form, options));
    }
    PyMem_Free(outputs);
    return result;
}

static PyObject *split(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    asc_tensor x;
    asc_split_params params = {0};
    asc_form form;
    asc_launch_options options;
    PyObject *layouts, *result = NULL;
    if (PyArg_ParseTuple(arguments, "O&O&O&O!O&O&", TENSOR(x), to_cuts, &params, to_clamped_integer,
                         &params.axis, &PyList_Type, &layouts, to_form, &form, to_options,
                         &options))
        result = split_into(&x, &params, layouts, form, &options);
    PyMem_Free((void *)params.indices);
    return result;
}

static PyObject *gcd_shape(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    asc_tensor a, b, out;
    if (!PyArg_ParseTuple(arguments, "O&O&", TENSOR(a), TENSOR(b)) ||
        !succeeded(asc_gcd_infer(&a, &b, &out)))
        return NULL;
    return shape_of(&out);
}

static PyObject *gcd(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    asc_tensor a, b, out;
    asc_form form;
    asc_launch_options options;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&", TENSOR(a), TENSOR(b), TENSOR(out), to_form,
                          &form, to_options, &options))
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    return finish(thread, asc_gcd(&a, &b, &out, form, &options));
}

static PyObject *rsqrt(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    asc_tensor x, out;
    asc_precision precision;
    asc_form form;
    asc_launch_options options;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&O&", TENSOR(x), to_precision, &precision, TENSOR(out),
                          to_form, &form, to_options, &options))
        return NULL;
    PyThreadState *thread = PyEval_SaveThread();
    return finish(thread, asc_rsqrt(&x, precision, &out, form, &options));
}

static PyObject *describe_launch(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    asc_launch_options options;
    asc_launch_info info;
    if (!PyArg_ParseTuple(arguments, "O&", to_options, &options) ||
        !succeeded(asc_launch_describe(0, &options, &info)))
        return NULL;
    PyObject *check = info.check == ASC_CHECK_STRICT ? PyUnicode_FromString("strict")
                                                     : PyBool_FromLong(info.check == ASC_CHECK_ON);
    return Py_BuildValue("ssIIsN", asc_platform_name(info.platform), asc_isa_name(info.isa),
                         info.cores, info.threads, info.threads_reason, check);
}

static PyObject *dtype_names(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments))
{
#define FORMAT(...) "s"
#define NAME(constant, value, name, ...) , name
    return Py_BuildValue(ASC_DTYPE_TABLE(FORMAT) ASC_DTYPE_TABLE(NAME));
#undef FORMAT
#undef NAME
}

static PyObject *version(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments))
{
    return PyUnicode_FromString(asc_version());
}

static PyMethodDef methods[] = {
    {"distances_shape", distances_shape, METH_VARARGS},
    {"distances", distances, METH_VARARGS},
    {"split_shapes", split_shapes, METH_VARARGS},
    {"split", split, METH_VARARGS},
    {"gcd_shape", gcd_shape, METH_VARARGS},
    {"gcd", gcd, METH_VARARGS},
    {"rsqrt", rsqrt, METH_VARARGS},
    {"describe_launch", describe_launch, METH_VARARGS},
    {"dtype_names", dtype_names, METH_NOARGS},
    {"version", version, METH_NOARGS},
    {0},
};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void)
{
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, "asccpu._native", .m_methods = methods};
    return PyModuleDef_Init(&module);
}
