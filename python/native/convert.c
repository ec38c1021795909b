#include "python/native/convert.h"

bool succeeded(asc_status status)
{
    if (status == ASC_OK)
        return true;
    PyObject *type = status == ASC_ERR_DTYPE    ? PyExc_TypeError
                     : status == ASC_ERR_MEMORY ? PyExc_MemoryError
                                                : PyExc_ValueError;
    PyErr_Format(type, "%s", asc_last_error());
    return false;
}

/* These two pass on a rank that is too high, for the library to refuse in its own words. */
static bool take_buffer(PyObject *array, asc_tensor *tensor)
{
    Py_buffer view;
    if (PyObject_GetBuffer(array, &view, PyBUF_STRIDES) != 0)
        return false;
    tensor->data = view.buf;
    tensor->rank = (uint32_t)view.ndim;
    for (int axis = 0; axis < view.ndim && axis < ASC_MAX_RANK; axis++) {
        tensor->shape[axis] = view.shape[axis];
        tensor->strides[axis] = view.strides[axis] / view.itemsize;
    }
    PyBuffer_Release(&view);
    return true;
}

static bool take_address(PyObject *address, PyObject *shape, PyObject *strides, asc_tensor *tensor)
{
    tensor->data = PyLong_AsVoidPtr(address);
    tensor->rank = (uint32_t)PyTuple_GET_SIZE(shape);
    for (uint32_t axis = 0; axis < tensor->rank && axis < ASC_MAX_RANK; axis++) {
        PyObject *stride = PyTuple_GetItem(strides, axis);
        if (!stride || !to_clamped_integer(stride, &tensor->strides[axis]) ||
            !to_clamped_integer(PyTuple_GET_ITEM(shape, axis), &tensor->shape[axis]))
            return false;
    }
    return !PyErr_Occurred();
}

int to_tensor(PyObject *layout, asc_tensor *tensor)
{
    const char *dtype;
    PyObject *memory, *shape = NULL, *strides = NULL;
    *tensor = (asc_tensor){0};
    return PyArg_ParseTuple(layout, "sO|O!O!", &dtype, &memory, &PyTuple_Type, &shape,
                            &PyTuple_Type, &strides) &&
           succeeded(asc_dtype_from_name(dtype, &tensor->dtype)) &&
           (strides ? take_address(memory, shape, strides, tensor) : take_buffer(memory, tensor));
}

int to_clamped_integer(PyObject *index, int64_t *value)
{
    *value = PyNumber_AsSsize_t(index, NULL);
    return *value != -1 || !PyErr_Occurred();
}

static bool is_word(PyObject *object, const char *word)
{
    return PyUnicode_Check(object) && PyUnicode_CompareWithASCIIString(object, word) == 0;
}

static int refuse(const char *what, PyObject *given, const char *choices)
{
    PyErr_Format(PyExc_ValueError, "%s is %R: use %s", what, given, choices);
    return 0;
}

int to_form(PyObject *name, asc_form *form)
{
    *form = is_word(name, "fused") ? ASC_FORM_FUSED : ASC_FORM_STAGED;
    return *form == ASC_FORM_FUSED || is_word(name, "staged") ||
           refuse("form", name, "'fused' or 'staged'");
}

int to_distance(PyObject *fields, asc_distance *distance)
{
    const char *metric;
    PyObject *method;
    *distance = (asc_distance){0};
    if (!PyArg_ParseTuple(fields, "sdO", &metric, &distance->p, &method) ||
        !succeeded(asc_metric_from_name(metric, &distance->metric)))
        return 0;
    distance->method = is_word(method, "auto") ? ASC_METHOD_AUTO : ASC_METHOD_DIRECT;
    return distance->method == ASC_METHOD_AUTO || is_word(method, "direct") ||
           refuse("method", method, "'auto' or 'direct'");
}

int to_precision(PyObject *name, asc_precision *precision)
{
    *precision = is_word(name, "default") ? ASC_PRECISION_DEFAULT : ASC_PRECISION_HIGH;
    return *precision == ASC_PRECISION_DEFAULT || is_word(name, "high") ||
           refuse("precision", name, "'default' or 'high'");
}

static int to_cores(PyObject *number, uint32_t *cores)
{
    int64_t count;
    if (number == Py_None)
        return 1;
    if (!to_clamped_integer(number, &count))
        return 0;
    *cores = (uint32_t)count;
    return (count >= 1 && count <= ASC_MAX_CORES) ||
           refuse("cores", number, "a whole number from 1 to " Py_STRINGIFY(ASC_MAX_CORES));
}

static int to_platform(PyObject *name, asc_platform *platform)
{
    const char *text;
    return name == Py_None ||
           (PyArg_Parse(name, "s;platform must be a string, such as '950'", &text) &&
            succeeded(asc_platform_from_name(text, platform)));
}

static int to_check(PyObject *value, asc_check_mode *mode)
{
    if (value == Py_None)
        return 1;
    *mode = value == Py_True ? ASC_CHECK_ON : value == Py_False ? ASC_CHECK_OFF : ASC_CHECK_STRICT;
    return *mode != ASC_CHECK_STRICT || is_word(value, "strict") ||
           refuse("check", value, "True, False or 'strict'");
}

int to_options(PyObject *fields, asc_launch_options *options)
{
    *options = (asc_launch_options){0};
    return PyArg_ParseTuple(fields, "O&O&O&", to_cores, &options->cores, to_platform,
                            &options->platform, to_check, &options->check);
}

int to_cuts(PyObject *indices_or_sections, asc_split_params *params)
{
    if (!PyTuple_Check(indices_or_sections))
        return to_clamped_integer(indices_or_sections, &params->sections);
    const Py_ssize_t count = PyTuple_GET_SIZE(indices_or_sections);
    int64_t *indices = PyMem_Calloc((size_t)count, sizeof *indices);
    if (!indices) {
        PyErr_NoMemory();
        return 0;
    }
    params->indices = indices;
    params->index_count = (uint64_t)count;
    for (Py_ssize_t i = 0; i < count; i++)
        if (!to_clamped_integer(PyTuple_GET_ITEM(indices_or_sections, i), &indices[i]))
            return 0;
    return 1;
}

PyObject *shape_of(const asc_tensor *tensor)
{
    PyObject *shape = PyTuple_New(tensor->rank);
    for (uint32_t axis = 0; shape && axis < tensor->rank; axis++) {
        PyObject *length = PyLong_FromLongLong(tensor->shape[axis]);
        if (!length || PyTuple_SetItem(shape, axis, length) != 0)
            Py_CLEAR(shape);
    }
    return shape;
}
